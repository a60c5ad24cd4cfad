// A cache's part of the memory limit.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>

#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

/// It leaves a share of the limit for the stacks to grow into. Once they have, it leaves only as
/// much as it holds itself, so that it is never shut out. Any thread may call it.
class table_budget {
 public:
  explicit table_budget(shared_limits& charged) : limits{charged}, whole_{charged.memory_limit()} {}

  shared_limits& limits;

  bool claim_for_slots(std::size_t bytes) { return claim(bytes, reserve()); }

  /// Values leave a little more, so that there is room for the slots that they need.
  bool claim_for_value(std::size_t bytes) { return claim(bytes, reserve() + reserve() / 3); }

  /// Whether a value is too large to drop all others for.
  bool is_excessive(std::size_t bytes) const { return bytes > whole_ / 8; }

  void give_back(std::size_t bytes) {
    if (bytes == 0) return;
    held_ -= bytes;
    limits.return_memory(bytes);
  }

 private:
  std::size_t reserve() const { return std::min(whole_ / 8, held_.load()); }

  bool claim(std::size_t bytes, std::size_t reserve) {
    if (!limits.claim_memory(bytes, reserve)) return false;
    held_ += bytes;
    return true;
  }

  std::size_t whole_;
  alignas(64) std::atomic<std::size_t> held_{0};
};

}  // namespace backtrack::detail
