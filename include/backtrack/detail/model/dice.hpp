// Random numbers that a seed fixes on every platform, which the standard distributions don't.
#pragma once

#include <cstdint>

#include "backtrack/detail/model/digest.hpp"
#include "backtrack/detail/model/integers.hpp"

namespace backtrack::detail {

class dice {
 public:
  explicit dice(std::uint64_t seed) { start_.add(seed); }

  /// 64 random bits.
  std::uint64_t roll() {
    digest next = start_;
    next.add(++rolls_ * 0x9e3779b97f4a7c15);
    return next.value();
  }

  /// A number from 0 to `bound - 1`. Its bias, under `bound` in 2^64, is too small for an estimate.
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>(uint128{roll()} * bound >> 64);
  }

  /// A number in [0, 1).
  double fraction() { return static_cast<double>(roll() >> 11) * 0x1p-53; }

 private:
  digest start_;
  std::uint64_t rolls_ = 0;
};

}  // namespace backtrack::detail
