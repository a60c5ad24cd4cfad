// The first solution.
#pragma once

#include <optional>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/find_first.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The first solution in search order, and its path; or with `ordered = false`, or of a constraint
/// model, any solution.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> first(const P& p, const options& settings = {}) {
  return detail::if_sound(p, [&](auto& sound) { return detail::find_first(sound, settings); });
}

}  // namespace backtrack
