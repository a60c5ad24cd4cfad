// Holds each solution against the bounds that were given on the way to it.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/detail/questions/goal.hpp"
#include "backtrack/detail/verify/case_file.hpp"

namespace backtrack::detail {

/// The tightest of some bounds, and the depth at which it was given.
template <goal Goal, std::copyable Bound>
struct pledge {
  std::optional<Bound> bound{};
  std::size_t depth = 0;

  void tighten(Bound given, std::size_t at) {
    if (!bound || Goal::beats(*bound, given)) *this = {std::move(given), at};
  }

  template <std::destructible Cost>
  void check(const Cost& cost, const path& solution, const char* member, case_file& file) const {
    if (!bound || !Goal::beats(cost, *bound) || !file.wants(member, depth)) return;
    file.report(member,
                "cuts off a solution with a better cost than it promises, at " + spell(solution),
                path(solution.begin(), solution.begin() + static_cast<std::ptrdiff_t>(depth)));
  }
};

/// Copied down the tree, so that each node has the pledges of its ancestors.
template <problem P, goal Goal>
class bound_audit {
 public:
  void see_node(const P& p, const state_t<P>& state, std::size_t depth) {
    if constexpr (has_cost<P> && bounded<P, Goal>) below_.tighten(Goal::bound(p, state), depth);
  }

  void see_candidate(const P& p, const state_t<P>& state, const move_t<P>& move,
                     std::size_t depth) {
    if constexpr (has_cost<P> && bounded_from<P, Goal>)
      onward_.tighten(Goal::bound_from(p, state, move), depth);
  }

  void see_solution(const P& p, const state_t<P>& state, const path& where, case_file& file) const {
    if constexpr (has_cost<P>) {
      constexpr bool lower = std::same_as<Goal, lowest_cost>;
      below_.check(cost_of_solution(p, state), where, lower ? "lower_bound" : "upper_bound", file);
      onward_.check(cost_of_solution(p, state), where,
                    lower ? "lower_bound_from" : "upper_bound_from", file);
    }
  }

 private:
  pledge<Goal, typename bound_type<P, Goal>::type> below_;
  pledge<Goal, typename bound_from_type<P, Goal>::type> onward_;
};

}  // namespace backtrack::detail
