// A count of any size that costs two words, and no allocation, until it passes 2^127.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/model/integers.hpp"

namespace backtrack::detail {

class tally {
 public:
  tally() = default;
  explicit tally(std::uint64_t count) : low_{count} {}
  tally(const tally& other) { *this += other; }
  tally(tally&& other) noexcept { swap(other); }
  tally& operator=(tally other) noexcept {
    swap(other);
    return *this;
  }
  ~tally() {
    if (is_big()) delete big();
  }

  tally& operator+=(const tally& other) {
    const uint128 sum = small() + other.small();
    if (((high_ | other.high_ | static_cast<std::uint64_t>(sum >> 64)) & big_flag) != 0)
        [[unlikely]] {
      add_big(other);
    } else {
      low_ = static_cast<std::uint64_t>(sum);
      high_ = static_cast<std::uint64_t>(sum >> 64);
    }
    return *this;
  }

  big_count value() const { return is_big() ? *big() : big_count{small()}; }
  std::uint64_t saturated() const { return high_ != 0 ? unlimited : low_; }

  /// The memory that it holds beyond its own two words.
  std::size_t heap_bytes() const {
    return is_big() ? 2 * sizeof(big_count) + big()->backend().size() * sizeof(std::uint64_t) : 0;
  }

 private:
  /// With this set in `high_`, `low_` is the address of a big_count.
  static constexpr std::uint64_t big_flag = std::uint64_t{1} << 63;

  bool is_big() const { return (high_ & big_flag) != 0; }
  big_count* big() const { return std::bit_cast<big_count*>(low_); }
  uint128 small() const { return uint128{high_} << 64 | low_; }

  [[gnu::noinline]] void add_big(const tally& other) {
    if (!is_big()) {
      low_ = std::bit_cast<std::uint64_t>(new big_count{small()});
      high_ = big_flag;
    }
    *big() += other.value();
  }

  void swap(tally& other) noexcept {
    std::swap(low_, other.low_);
    std::swap(high_, other.high_);
  }

  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace backtrack::detail
