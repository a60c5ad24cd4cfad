// The best solution, by branch and bound.
#pragma once

#include <optional>

#include "backtrack/aim.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/optimize.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The first solution in search order with the lowest `p.cost(state)`, and its path; of a
/// constraint model, any such solution. Uses `lower_bound` and `lower_bound_from`. Cut short, it
/// returns the best so far.
template <detail::offered_problem P>
optimum<P> minimize(const P& p, const options& settings = {}, const aim<P>& target = {}) {
  return detail::if_sound<detail::needs_cost>(p, [&](auto& sound) {
    return detail::find_best<detail::objective_sense::minimize>(sound, settings, target);
  });
}

/// The same for the highest cost, with `upper_bound` and `upper_bound_from`.
template <detail::offered_problem P>
optimum<P> maximize(const P& p, const options& settings = {}, const aim<P>& target = {}) {
  return detail::if_sound<detail::needs_cost>(p, [&](auto& sound) {
    return detail::find_best<detail::objective_sense::maximize>(sound, settings, target);
  });
}

}  // namespace backtrack
