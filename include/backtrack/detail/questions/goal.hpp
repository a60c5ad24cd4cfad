// The two directions of optimisation, mirrored by swapping the sides of `<`. No cost is negated.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "backtrack/detail/model/comparison.hpp"
#include "backtrack/detail/model/members.hpp"

namespace backtrack::detail {

template <has_cost P>
cost_t<P> cost_of_solution(const P& p, const state_t<P>& solution) {
  return without_nan(p.cost(solution), "cost");
}

struct lowest_cost {
  static constexpr const char* name = "minimize";

  template <std::destructible A, std::destructible B>
  static bool beats(const A& a, const B& b) {
    return is_less(a, b);
  }
  template <has_lower_bound P>
  static auto bound(const P& p, const state_t<P>& state) {
    return without_nan(p.lower_bound(state), "lower_bound");
  }
  template <has_lower_bound_from P>
  static auto bound_from(const P& p, const state_t<P>& state, const move_t<P>& move) {
    return without_nan(p.lower_bound_from(state, move), "lower_bound_from");
  }
};

struct highest_cost {
  static constexpr const char* name = "maximize";

  template <std::destructible A, std::destructible B>
  static bool beats(const A& a, const B& b) {
    return is_less(b, a);
  }
  template <has_upper_bound P>
  static auto bound(const P& p, const state_t<P>& state) {
    return without_nan(p.upper_bound(state), "upper_bound");
  }
  template <has_upper_bound_from P>
  static auto bound_from(const P& p, const state_t<P>& state, const move_t<P>& move) {
    return without_nan(p.upper_bound_from(state, move), "upper_bound_from");
  }
};

template <class Goal>
concept goal = std::same_as<Goal, lowest_cost> || std::same_as<Goal, highest_cost>;

template <class P, class Goal>
concept bounded = requires(const P& p, const state_t<P>& state) { Goal::bound(p, state); };

template <class P, class Goal>
concept bounded_from = requires(const P& p, const state_t<P>& state, const move_t<P>& move) {
  Goal::bound_from(p, state, move);
};

template <problem P, goal Goal>
struct bound_type : cost_of<P> {};
template <problem P, goal Goal>
  requires bounded<P, Goal>
struct bound_type<P, Goal> {
  using type = decltype(Goal::bound(std::declval<const P&>(), std::declval<const state_t<P>&>()));
};

template <problem P, goal Goal>
struct bound_from_type : cost_of<P> {};
template <problem P, goal Goal>
  requires bounded_from<P, Goal>
struct bound_from_type<P, Goal> {
  using type =
      decltype(Goal::bound_from(std::declval<const P&>(), std::declval<const state_t<P>&>(),
                                std::declval<const move_t<P>&>()));
};

/// The cost that a solution must reach to be of use at some place in the search order.
template <has_cost P, goal Goal>
struct bar {
  std::optional<cost_t<P>> cost;
  bool ties_win = false;  ///< the place comes before the solution that set the bar

  /// A copy of a cost that is a number, so that one comparison passes what clearly beats it.
  static constexpr bool is_number = std::is_arithmetic_v<cost_t<P>>;
  std::conditional_t<is_number, cost_t<P>, unknown> number = plain();

  template <std::destructible Value>
  bool admits(const Value& value) const {
    if constexpr (is_number) {
      if (Goal::beats(value, number)) [[likely]]
        return true;
    }
    if (!cost) return true;
    return ties_win ? !Goal::beats(*cost, value) : Goal::beats(value, *cost);
  }

  std::conditional_t<is_number, cost_t<P>, unknown> plain() const {
    if constexpr (is_number) {
      return cost.value_or(cost_t<P>{});
    } else {
      return unknown{};
    }
  }

  /// Whether the bounds show that nothing at or below `state` reaches it.
  bool rules_out(const P& p, const state_t<P>& state) const {
    if constexpr (bounded<P, Goal>) return !admits(Goal::bound(p, state));
    return false;
  }

  /// The same, for all that lies through `move` and the later candidates.
  bool rules_out(const P& p, const state_t<P>& state, const move_t<P>& move) const {
    if constexpr (bounded_from<P, Goal>) return !admits(Goal::bound_from(p, state, move));
    return false;
  }
};

}  // namespace backtrack::detail
