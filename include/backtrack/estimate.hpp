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
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    detail::problem_cursor<P> cursor{p};
    return detail::probe_tree(cursor, probes, seed, [] { return 1.0; });
  } else {
    return detail::not_compiled<size_estimate>();
  }
}

}  // namespace backtrack
