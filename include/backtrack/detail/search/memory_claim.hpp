// A share of the memory limit, which is given back when its owner is destroyed.
#pragma once

#include <cstddef>
#include <utility>

#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

class memory_claim {
 public:
  explicit memory_claim(shared_limits& limits) : limits_{&limits} {}
  memory_claim(memory_claim&& other) noexcept
      : limits_{other.limits_}, bytes_{std::exchange(other.bytes_, 0)} {}
  memory_claim& operator=(memory_claim&& other) noexcept {
    std::swap(limits_, other.limits_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~memory_claim() { resize(0); }

  std::size_t bytes() const { return bytes_; }

  /// False, with no change, if growing would leave less than `reserve` of the limit.
  bool resize(std::size_t bytes, std::size_t reserve = 0) {
    if (bytes > bytes_ && !limits_->claim_memory(bytes - bytes_, reserve)) return false;
    if (bytes < bytes_) limits_->return_memory(bytes_ - bytes);
    bytes_ = bytes;
    return true;
  }

 private:
  shared_limits* limits_;
  std::size_t bytes_ = 0;
};

}  // namespace backtrack::detail
