// Beam search: good solutions soon, and a proof in the end.
#pragma once

#include <cstddef>

#include "backtrack/detail/strategies/beam_search.hpp"
#include "backtrack/strategy.hpp"

namespace backtrack {

/// A strategy that goes down depth by depth, and keeps the most promising states of each. It ranks
/// them by `guide`, or else by the bound, and drops those that another `dominates`.
struct beam {
  std::size_t width = 1;  ///< how many states it keeps
  bool widen = true;      ///< starts again at twice the width, until the best is proved optimal
  double gap = 0;         ///< stops once cost and bound differ by at most this share of the cost
};

template <>
struct detail::strategy_traits<beam> : expanding_strategy {
  static constexpr const char* name = "beam";
  static constexpr bool takes_guide = true;

  template <problem P, objective_sense Sense>
  static outcome run(strategy_run<P, Sense>& search, const beam& how) {
    return run_beam(search, how.width, how.widen);
  }
};

}  // namespace backtrack
