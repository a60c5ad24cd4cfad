// `minimize` and `maximize` with a strategy: `beam`, `best_first` or `restarts`.
#pragma once

#include "backtrack/detail/strategies/strategy_run.hpp"
#include "backtrack/optimize.hpp"

namespace backtrack {

/// The solution with the lowest `p.cost(state)` that `how` finds, and a bound on all others. Among
/// ties it is fixed by the problem and the strategy and, except under `restarts`, whatever the
/// threads.
template <detail::offered_problem P, detail::strategy Strategy>
optimum<P> minimize(const P& p, const Strategy& how, const options& settings = {},
                    const aim<P>& target = {}) {
  return detail::strategy_traits<Strategy>::template optimize<detail::objective_sense::minimize>(
      p, how, settings, target);
}

/// The same for the highest cost.
template <detail::offered_problem P, detail::strategy Strategy>
optimum<P> maximize(const P& p, const Strategy& how, const options& settings = {},
                    const aim<P>& target = {}) {
  return detail::strategy_traits<Strategy>::template optimize<detail::objective_sense::maximize>(
      p, how, settings, target);
}

}  // namespace backtrack
