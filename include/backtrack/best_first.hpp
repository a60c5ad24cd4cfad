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
struct detail::strategy_traits<best_first> : expanding_strategy<best_first_search> {
  static constexpr const char* name = "best-first";

  template <objective_sense Sense>
  static constexpr member_set members{member::dominance_key, member::dominates};

  template <problem P, objective_sense Sense>
  static void check(const best_first& /*how*/) {
    static_assert(objective<P, Sense>::has_bound,
                  "backtrack: best_first needs the member `lower_bound` to minimize, and "
                  "`upper_bound` to maximize.");
  }
};

}  // namespace backtrack
