// A count of any size that needs no allocation until it passes 2^128.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

inline std::size_t heap_bytes_of_count(const big_count& count) {
  const std::size_t bytes = count.backend().capacity() * sizeof *count.backend().limbs();
  return bytes > 16 ? bytes + 16 : 0;
}

class compact_count {
 public:
  compact_count() = default;
  explicit compact_count(std::uint64_t count) : low_{count} {}
  compact_count(const compact_count& other) { *this += other; }
  compact_count(compact_count&&) noexcept = default;
  compact_count& operator=(const compact_count& other) { return *this = compact_count{other}; }
  compact_count& operator=(compact_count&&) noexcept = default;
  ~compact_count() = default;

  compact_count& operator+=(const compact_count& other) {
    const uint128 sum = low_bits() + other.low_bits();
    if (sum < low_bits() || other.overflows_) [[unlikely]]
      add_overflows(sum < low_bits(), other);
    set_low_bits(sum);
    return *this;
  }

  /// The count may become negative.
  BACKTRACK_INLINE void add_multiple(const compact_count& other, int128 factor) {
    const uint128 low = uint128{other.low_} * static_cast<std::uint64_t>(factor);
    const uint128 high = uint128{other.high_} * static_cast<std::uint64_t>(factor) + (low >> 64);
    const uint128 sum = low_bits() + (high << 64 | static_cast<std::uint64_t>(low));
    if (factor >> 64 != 0 || high >> 64 != 0 || sum < low_bits() || other.overflows_) [[unlikely]]
      return add_large_multiple(other, factor);
    set_low_bits(sum);
  }

  big_count value() const {
    if (!overflows_) return low_bits();
    const big_count high = abs(*overflows_) << 128;
    return overflows_->sign() < 0 ? low_bits() - high : low_bits() + high;
  }
  std::uint64_t saturated() const { return high_ != 0 || overflows_ ? unlimited : low_; }

  std::size_t heap_bytes() const {
    return overflows_ ? 2 * sizeof(big_count) + overflows_->backend().size() * sizeof(low_) : 0;
  }

 private:
  uint128 low_bits() const { return uint128{high_} << 64 | low_; }

  void set_low_bits(uint128 bits) {
    low_ = static_cast<std::uint64_t>(bits);
    high_ = static_cast<std::uint64_t>(bits >> 64);
  }

  template <std::same_as<big_count> Big = big_count>  // so that only `weighted_count` compiles it
  BACKTRACK_NOINLINE void add_large_multiple(const compact_count& other, int128 factor) {
    const Big sum = Big{other.low_bits()} * Big{factor} + Big{low_bits()};
    const Big low = sum & Big{~uint128{0}};
    set_low_bits(static_cast<uint128>(low));
    if (!overflows_) overflows_ = std::make_unique<Big>();
    const Big carry = abs(sum - low) >> 128;
    sum < 0 ? * overflows_ -= carry : * overflows_ += carry;
    if (other.overflows_) *overflows_ += *other.overflows_ * Big{factor};
  }

  BACKTRACK_NOINLINE void add_overflows(bool carry, const compact_count& other) {
    if (!overflows_) overflows_ = std::make_unique<big_count>();
    if (carry) ++*overflows_;
    if (other.overflows_) *overflows_ += *other.overflows_;
  }

  std::uint64_t low_ = 0;  // two words need less alignment than one of 128 bits
  std::uint64_t high_ = 0;
  std::unique_ptr<big_count> overflows_;  ///< how many times 2^128 is to be added
};

}  // namespace backtrack::detail
