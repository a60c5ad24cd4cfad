// Holds each solution against the bounds that were given on the way to it.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

#include "backtrack/detail/erased/any_problem.hpp"
#include "backtrack/detail/verify/finding_set.hpp"

namespace backtrack::detail {

/// The tightest of some bounds, and the depth at which it was given.
template <objective_sense Sense, std::copyable Bound>
struct tightest_bound {
  std::optional<Bound> bound{};
  std::size_t depth = 0;

  void tighten(std::optional<Bound> given, std::size_t at) {
    if (given && (!bound || beats<Sense>(*bound, *given))) *this = {std::move(given), at};
  }

  void check(const Bound& cost, const path& solution, const char* member,
             finding_set& found) const {
    if (!bound || !beats<Sense>(cost, *bound) || !found.wants(member, depth)) return;
    found.report(member,
                 "cuts off a solution with a better cost than it promises, at " + spell(solution),
                 path(solution.begin(), solution.begin() + static_cast<std::ptrdiff_t>(depth)));
  }
};

/// Copied down the tree, so that each node has the bounds of its ancestors.
template <erased P, objective_sense Sense>
class bound_audit {
  using goal = objective<P, Sense>;

 public:
  void see_node(const P& p, const state_t<P>& state, std::size_t depth) {
    below_.tighten(p.bound(Sense, state), depth);
  }

  void see_candidate(const P& p, const state_t<P>& state, const move_t<P>& move,
                     std::size_t depth) {
    onward_.tighten(p.bound(Sense, state, &move), depth);
  }

  void see_solution(const P& p, const state_t<P>& state, const path& where,
                    finding_set& found) const {
    const std::optional<any_cost> cost = p.cost_of(state);
    if (!cost) return;
    below_.check(*cost, where, goal::bound_name, found);
    onward_.check(*cost, where, goal::bound_from_name, found);
  }

 private:
  tightest_bound<Sense, any_cost> below_;
  tightest_bound<Sense, any_cost> onward_;
};

}  // namespace backtrack::detail
