// The optional members of a problem, and calls that are the same with or without them.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/support/hashing.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

template <class P>
concept has_undo =
    requires(const P& p, state_t<P>& state, const move_t<P>& move) { p.undo(state, move); };

template <class P>
concept declares_extension = requires { typename std::bool_constant<P::extend_solutions>; };

template <class P>
concept extends_solutions = declares_extension<P> && static_cast<bool>(P::extend_solutions);

template <offered_problem P>
using key_t =
    std::remove_cvref_t<decltype(std::declval<const P&>().key(std::declval<const state_t<P>&>()))>;

template <class P>
concept has_key = std::copyable<key_t<P>> && hashable<key_t<P>> &&
                  requires(const key_t<P>& key) { static_cast<bool>(key == key); };

template <class P>
concept has_cost = requires(const P& p, const state_t<P>& state) {
  requires std::copyable<std::remove_cvref_t<decltype(p.cost(state))>>;
  static_cast<bool>(p.cost(state) < p.cost(state));
};

template <offered_problem P>
struct cost_of : std::type_identity<int> {};
template <offered_problem P>
  requires has_cost<P>
struct cost_of<P> : std::remove_cvref<decltype(std::declval<const P&>().cost(
                        std::declval<const state_t<P>&>()))> {};

template <offered_problem P>
using cost_t = typename cost_of<P>::type;

/// A bound is compared with costs as it is, so a fractional bound can serve whole costs.
template <class Bound, class P>
concept bound_for =
    !std::is_void_v<Bound> && (!has_cost<P> || requires(const Bound& bound, const cost_t<P>& cost) {
      static_cast<bool>(bound < cost);
      static_cast<bool>(cost < bound);
      static_cast<bool>(bound < bound);
    });

template <class P>
concept has_lower_bound = requires(const P& p, const state_t<P>& state) {
  { p.lower_bound(state) } -> bound_for<P>;
};

template <class P>
concept has_upper_bound = requires(const P& p, const state_t<P>& state) {
  { p.upper_bound(state) } -> bound_for<P>;
};

template <class P>
concept has_lower_bound_from = requires(const P& p, const state_t<P>& state, const move_t<P>& m) {
  { p.lower_bound_from(state, m) } -> bound_for<P>;
};

template <class P>
concept has_upper_bound_from = requires(const P& p, const state_t<P>& state, const move_t<P>& m) {
  { p.upper_bound_from(state, m) } -> bound_for<P>;
};

/// Applies `move`, and says whether that led to a node.
template <problem P>
BACKTRACK_INLINE bool try_apply(const P& p, state_t<P>& state, const move_t<P>& move) {
  if constexpr (std::is_void_v<decltype(p.apply(state, move))>) {
    p.apply(state, move);
    return true;
  } else {
    return p.apply(state, move);
  }
}

/// Whether the search turns back at `state` because it is a solution.
template <problem P>
bool is_final(const P& p, const state_t<P>& state) {
  return !extends_solutions<P> && p.is_solution(state);
}

template <has_key P>
std::size_t hash_of(const key_t<P>& key) {
  return boost::hash<key_t<P>>{}(key);
}

}  // namespace backtrack::detail
