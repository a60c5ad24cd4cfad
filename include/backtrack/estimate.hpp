// How large a search will be, without running it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/progress/random_probes.hpp"
#include "backtrack/size_estimate.hpp"

namespace backtrack {

/// Estimates the nodes and solutions by Knuth's random probes.
template <detail::offered_problem P>
size_estimate estimate(const P& p, std::size_t probes, std::uint64_t seed) {
  return detail::if_sound(p, [&](auto& sound) {
    detail::problem_cursor cursor{sound};
    return detail::probe_tree(cursor, probes, seed, [] { return 1.0; });
  });
}

}  // namespace backtrack
