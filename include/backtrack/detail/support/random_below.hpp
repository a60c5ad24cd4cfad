// A uniform draw among any number of things.
#pragma once

#include <concepts>
#include <cstddef>
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// Draws as many bits as the total, a big integer, has, until they make a smaller number.
template <std::totally_ordered Count>
Count random_below(const Count& total, stable_rng& random) {
  const std::size_t width = msb(total) + std::size_t{1};
  for (;;) {
    Count rank = random.next() >> (63 - (width - 1) % 64);
    for (std::size_t word = 0; word < (width - 1) / 64; ++word) rank = rank << 64 | random.next();
    if (rank < total) return rank;
  }
}

}  // namespace backtrack::detail
