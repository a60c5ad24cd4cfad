// Finds the mistakes in a problem that would otherwise give a silently wrong answer.
#pragma once

#include <vector>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/verify/inspector.hpp"
#include "backtrack/finding.hpp"

namespace backtrack {

/// The broken promises found in about a second, at most one of each kind. It checks all of a small
/// tree and samples a large one, so an empty result is no proof.
template <detail::offered_problem P>
std::vector<finding> verify(const P& p) {
  return detail::if_sound(p, [](auto& sound) { return detail::find_broken_promises(sound); });
}

}  // namespace backtrack
