// Best-first search, or A*: the fewest nodes that the bound allows, if they fit in memory.
#pragma once

#include "backtrack/detail/strategies/best_first_search.hpp"
#include "backtrack/strategy.hpp"

namespace backtrack {

/// A strategy that always expands the state with the best bound, on one thread. It drops a state
/// that any other so far `dominates`, so moves may run in cycles.
struct best_first {
  double gap = 0;  ///< stops once cost and bound differ by at most this share of the cost
};

template <>
struct detail::strategy_traits<best_first> : expanding_strategy {
  static constexpr const char* name = "best-first";
  static constexpr bool takes_guide = false;

  template <problem P, objective_sense Sense>
  static outcome run(strategy_run<P, Sense>& search, const best_first& /*how*/) {
    return best_first_search<P, Sense>{search}.run();
  }
};

}  // namespace backtrack
