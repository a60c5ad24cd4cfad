// Restarts: many short tries, so that one unlucky early choice can't sink the search.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "backtrack/detail/strategies/restart_search.hpp"
#include "backtrack/first.hpp"
#include "backtrack/strategy.hpp"

namespace backtrack {

/// A strategy that makes tries with growing node limits, until one finds a solution or exhausts its
/// tree. Each thread has a copy of the problem, and calls its `restart(seed)` before each try.
struct restarts {
  std::uint64_t seed = 0;  ///< on one thread it fixes the answer
  double gap = 0;          ///< stops once cost and bound differ by at most this share of the cost
};

/// Any solution. The path is empty. Being deduced, the second parameter can't take `{}`.
template <detail::offered_problem P, std::same_as<restarts> Restarts>
result<std::optional<state_t<P>>> first(const P& p, const Restarts& how,
                                        const options& settings = {}) {
  return detail::run_restarts<detail::objective_sense::none>(p, how.seed, how.gap, settings, {});
}

template <>
struct detail::strategy_traits<restarts> {
  static constexpr const char* name = "restarts";

  template <objective_sense Sense>
  static constexpr member_set members = restart_members<Sense>;

  template <objective_sense Sense, offered_problem P>
  static optimum<P> optimize(const P& p, const restarts& how, const options& settings,
                             const aim<P>& target) {
    return run_restarts<Sense>(p, how.seed, how.gap, settings, target);
  }
};

}  // namespace backtrack
