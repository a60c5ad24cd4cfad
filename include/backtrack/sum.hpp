// The total weight of the solutions.
#pragma once

#include "backtrack/big_count.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/sum.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The total of the integer `weight(state)` over the solutions: how a model that skips symmetric
/// copies counts them. `weight` runs on several threads at once.
template <detail::offered_problem P, detail::offered_function Weight>
result<big_count> sum(const P& p, Weight weight, const options& settings = {}) {
  static_assert(detail::weight_for<Weight, P>,
                "backtrack: the weight given to sum must be `integer weight(const state&)`.");
  return detail::if_sound<detail::demands{.is_met = detail::weight_for<Weight, P>}>(
      p,
      [&](auto& sound) { return detail::answer(detail::sum_question{sound, weight, settings}); });
}

}  // namespace backtrack
