// A count of any size that needs no allocation until it passes 2^128.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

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
    low_ = static_cast<std::uint64_t>(sum);
    high_ = static_cast<std::uint64_t>(sum >> 64);
    return *this;
  }

  big_count value() const {
    return overflows_ ? (*overflows_ << 128) + low_bits() : big_count{low_bits()};
  }
  std::uint64_t saturated() const { return high_ != 0 || overflows_ ? unlimited : low_; }

  std::size_t heap_bytes() const {
    return overflows_ ? 2 * sizeof(big_count) + overflows_->backend().size() * sizeof(low_) : 0;
  }

 private:
  uint128 low_bits() const { return uint128{high_} << 64 | low_; }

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
