// Finds a key's number in a list that is kept elsewhere.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

/// Open addressing, and at most half full. A slot has the key's number plus 1 in its low bits, and
/// bits of the hash in the rest. The window is bounded, so a poor hash leaves keys out, and never
/// costs time.
class key_index {
 public:
  static constexpr std::size_t most_keys = std::size_t{1} << 30;
  static constexpr std::uint32_t none = UINT32_MAX;

  explicit key_index(std::pmr::memory_resource& memory) : slots_{&memory} {}

  static std::size_t bytes_for(std::size_t keys) {
    return std::bit_ceil(2 * keys) * sizeof(std::uint32_t);
  }
  std::size_t room() const { return slots_.size() / 2; }

  /// Empties it, and makes room for that many keys.
  void reset(std::size_t keys) {
    const std::size_t count = bytes_for(keys) / sizeof(std::uint32_t);
    if (count != slots_.size()) slots_ = decltype(slots_){slots_.get_allocator()};
    slots_.assign(count, 0);
    mask_ = static_cast<std::uint32_t>(count - 1);
  }

  BACKTRACK_INLINE void prefetch(std::uint64_t hash) const {
    prefetch_address(slots_.data() + (hash & mask_));
  }

  /// The likeliest number of the key with this hash, or `none`.
  BACKTRACK_INLINE std::uint32_t guess(std::uint64_t hash) const {
    const std::uint32_t slot = slots_[hash & mask_] ^ tag_of(hash);
    return slot <= mask_ ? slot - 1 : none;
  }

  /// The number for which `is_key` holds. If there is none, the key gets the number `next`.
  template <std::predicate<std::uint32_t> IsKey>
  BACKTRACK_INLINE std::uint32_t find_or_add(std::uint64_t hash, std::uint32_t next, IsKey is_key) {
    const std::uint32_t tag = tag_of(hash);
    for (std::uint64_t probe = 0; probe < window; ++probe) {
      std::uint32_t& slot = slots_[(hash + probe) & mask_];
      if (slot == 0) {
        slot = tag | (next + 1);
        break;
      }
      if ((slot ^ tag) <= mask_ && is_key((slot ^ tag) - 1)) return (slot ^ tag) - 1;
    }
    return next;
  }

 private:
  static constexpr std::uint64_t window = 64;

  std::uint32_t tag_of(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash >> 32) & ~mask_;
  }

  std::pmr::vector<std::uint32_t> slots_;
  std::uint32_t mask_ = 0;
};

}  // namespace backtrack::detail
