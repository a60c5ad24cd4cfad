// Costs and bounds in either direction, which are mirrored by swapping the sides of `<`. No cost is
// negated.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include "backtrack/detail/problem/optional_members.hpp"
#include "backtrack/detail/support/comparison.hpp"

namespace backtrack::detail {

/// With `none`, all solutions are equally good.
enum class objective_sense { none, minimize, maximize };

/// A cost times this is to be made less.
constexpr int sign_of(objective_sense sense) {
  return sense == objective_sense::none ? 0 : sense == objective_sense::minimize ? 1 : -1;
}

/// The bound of a problem that has none. It beats every cost.
struct unbounded {};

inline unbounded without_nan(unbounded none, const char* /*member*/) { return none; }

template <class A, class B>
concept rankable = std::same_as<A, unbounded> || std::same_as<B, unbounded> || ordered_with<A, B>;

template <objective_sense Sense, class A, rankable<A> B>
bool beats([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (std::same_as<A, unbounded> || std::same_as<B, unbounded>) {
    return !std::same_as<B, unbounded>;
  } else if constexpr (Sense == objective_sense::maximize) {
    return is_less(b, a);
  } else {
    return is_less(a, b);
  }
}

/// The objective of `P` in one sense. Unless unchecked, its functions throw `not_a_number` for a
/// NaN.
template <problem P, objective_sense Sense>
struct objective {
  static constexpr bool lower = Sense == objective_sense::minimize;
  static constexpr bool upper = Sense == objective_sense::maximize;
  static constexpr const char* bound_name = lower ? "lower_bound" : "upper_bound";
  static constexpr const char* bound_from_name = lower ? "lower_bound_from" : "upper_bound_from";

  static constexpr member_set bounds =
      lower   ? member_set{member::lower_bound, member::lower_bound_from}
      : upper ? member_set{member::upper_bound, member::upper_bound_from}
              : member_set{};

  static auto cost([[maybe_unused]] const P& p, [[maybe_unused]] const state_t<P>& solution) {
    if constexpr ((lower || upper) && has_cost<P>) {
      return without_nan(p.cost(solution), "cost");
    } else {
      return 0;
    }
  }

  static auto unchecked_bound([[maybe_unused]] const P& p,
                              [[maybe_unused]] const state_t<P>& state) {
    if constexpr (lower && has_cost<P> && has_lower_bound<P>) {
      return p.lower_bound(state);
    } else if constexpr (upper && has_cost<P> && has_upper_bound<P>) {
      return p.upper_bound(state);
    } else {
      return unbounded{};
    }
  }

  static auto unchecked_bound_from([[maybe_unused]] const P& p,
                                   [[maybe_unused]] const state_t<P>& state,
                                   [[maybe_unused]] const move_t<P>& move) {
    if constexpr (lower && has_cost<P> && has_lower_bound_from<P>) {
      return p.lower_bound_from(state, move);
    } else if constexpr (upper && has_cost<P> && has_upper_bound_from<P>) {
      return p.upper_bound_from(state, move);
    } else {
      return unbounded{};
    }
  }

  static auto bound(const P& p, const state_t<P>& state) {
    return without_nan(unchecked_bound(p, state), bound_name);
  }

  static auto bound_from(const P& p, const state_t<P>& state, const move_t<P>& move) {
    return without_nan(unchecked_bound_from(p, state, move), bound_from_name);
  }

  using cost_type = std::invoke_result_t<decltype(&cost), P, state_t<P>>;
  using bound_type = std::invoke_result_t<decltype(&bound), P, state_t<P>>;
  using bound_from_type = std::invoke_result_t<decltype(&bound_from), P, state_t<P>, move_t<P>>;

  static constexpr bool has_bound = !std::same_as<bound_type, unbounded>;
};

/// For `progress`.
template <std::copyable Cost>
std::optional<double> as_double([[maybe_unused]] const std::optional<Cost>& cost) {
  if constexpr (number<Cost>) {
    if (cost) return static_cast<double>(*cost);
  }
  return std::nullopt;
}

/// The cost that a solution must reach to be of use at some place in the search order.
template <std::copyable Cost, objective_sense Sense>
struct cutoff {
  std::optional<Cost> cost{};
  bool ties_win = false;  ///< the place comes before the solution that has this cost

  /// Whether a solution with this cost, or a subtree with this bound, can be of use.
  template <rankable<Cost> Value>
  bool admits(const Value& value) const {
    return !cost || beats<Sense>(value, *cost) || (ties_win && !beats<Sense>(*cost, value));
  }
};

}  // namespace backtrack::detail
