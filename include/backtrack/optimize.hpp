// The best solution, by branch and bound.
#pragma once

#include <optional>

#include "backtrack/aim.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/optimize.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The first solution in search order with the lowest `p.cost(state)`, and its path. Uses
/// `lower_bound` and `lower_bound_from`. Cut short, it returns the best so far.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> minimize(const P& p, const options& settings = {},
                                           const aim<P>& target = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
    return detail::answer(detail::minimize_question<P>{p, settings, target});
  } else {
    return detail::not_compiled<result<std::optional<state_t<P>>>>();
  }
}

/// The same for the highest cost, with `upper_bound` and `upper_bound_from`.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> maximize(const P& p, const options& settings = {},
                                           const aim<P>& target = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
    return detail::answer(detail::maximize_question<P>{p, settings, target});
  } else {
    return detail::not_compiled<result<std::optional<state_t<P>>>>();
  }
}

}  // namespace backtrack
