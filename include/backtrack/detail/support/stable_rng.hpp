// Random numbers that a seed fixes on every platform, which the standard distributions don't.
#pragma once

#include <cstdint>

#include "backtrack/detail/support/integers.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::detail {

class stable_rng {
 public:
  explicit stable_rng(std::uint64_t seed) { start_.add(seed); }

  /// 64 random bits.
  std::uint64_t next() {
    stable_hash next = start_;
    next.add(++drawn_ * 0x9e3779b97f4a7c15);
    return next.value();
  }

  /// A number from 0 to `bound - 1`. Its bias, under `bound` in 2^64, is too small for an estimate.
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(uint128{next()} * bound >> 64);
  }

  /// A number in [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  stable_hash start_;
  std::uint64_t drawn_ = 0;
};

}  // namespace backtrack::detail
