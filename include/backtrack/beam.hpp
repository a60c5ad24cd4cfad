// Beam search: good solutions soon, and a proof in the end.
#pragma once

#include <cstddef>
#include <stdexcept>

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
struct detail::strategy_traits<beam> : expanding_strategy<beam_search> {
  static constexpr const char* name = "beam";

  template <objective_sense Sense>
  static constexpr member_set members{member::dominance_key, member::dominates, member::guide};

  template <problem P, objective_sense Sense>
  static void check(const beam& how) {
    static_assert(has_guide<P> || objective<P, Sense>::has_bound,
                  "backtrack: beam needs the member `guide`, or else `lower_bound` to minimize and "
                  "`upper_bound` to maximize.");
    if (how.width == 0) throw std::invalid_argument{"backtrack: beam needs a width of 1 or more"};
  }
};

}  // namespace backtrack
