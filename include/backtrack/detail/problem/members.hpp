// The optional members of a problem, and calls that are the same with or without them.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/support/comparison.hpp"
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

template <class Key>
concept usable_key = std::copyable<Key> && hashable<Key> &&
                     requires(const Key& key) { static_cast<bool>(key == key); };

template <class P>
concept has_key = usable_key<key_t<P>>;

template <offered_problem P>
using dominance_key_t = std::remove_cvref_t<decltype(std::declval<const P&>().dominance_key(
    std::declval<const state_t<P>&>()))>;

template <class P>
concept has_dominance_key = usable_key<dominance_key_t<P>>;

template <class P>
concept has_dominates =
    requires(const P& p, const state_t<P>& state) { static_cast<bool>(p.dominates(state, state)); };

template <class P>
concept has_dominance = has_dominance_key<P> && has_dominates<P>;

template <class P>
concept has_guide = requires(const P& p, const state_t<P>& state) {
  requires std::copyable<std::remove_cvref_t<decltype(p.guide(state))>>;
  static_cast<bool>(p.guide(state) < p.guide(state));
};

template <class P>
concept has_fewest_moves = requires(const P& p, const state_t<P>& state) {
  requires number<std::remove_cvref_t<decltype(p.fewest_moves(state))>>;
};

template <class P>
concept has_reversible_goal = has_key<P> && !extends_solutions<P> && requires(const P& p) {
  { p.reversible_goal() } -> std::convertible_to<state_t<P>>;
};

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

template <class P>
concept has_restart = requires(P& p, std::uint64_t seed) { p.restart(seed); };

template <class P>
concept restartable = problem<P> && has_restart<P> && std::copy_constructible<P>;

template <class P>
concept has_must_be_below = requires(P& p, const cost_t<P>& cost) { p.must_be_below(cost); };

template <class P>
concept has_must_be_above = requires(P& p, const cost_t<P>& cost) { p.must_be_above(cost); };

template <class P>
concept has_checkpoint_identity = requires(const P& p) {
  requires machine_integer<std::remove_cvref_t<decltype(p.checkpoint_identity())>>;
};

template <class P>
concept has_move_label = requires(const P& p, const state_t<P>& state, const move_t<P>& move) {
  { p.move_label(state, move) } -> std::convertible_to<std::string_view>;
};

template <class P>
concept has_why_rejected = requires(const P& p, const state_t<P>& state, const move_t<P>& move) {
  { p.why_rejected(state, move) } -> std::convertible_to<std::string_view>;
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

template <problem P>
auto guide_of([[maybe_unused]] const P& p, [[maybe_unused]] const state_t<P>& state) {
  if constexpr (has_guide<P>) {
    return without_nan(p.guide(state), "guide");
  } else {
    return unknown{};
  }
}

/// To a solution below `state`, which is none itself: at least 1, and small enough to add a depth
/// to.
template <problem P>
std::size_t fewest_moves_of([[maybe_unused]] const P& p, [[maybe_unused]] const state_t<P>& state) {
  if constexpr (has_fewest_moves<P>) {
    const auto moves = without_nan(p.fewest_moves(state), "fewest_moves");
    if (!is_less(moves, open_end / 2)) return open_end / 2;
    if (is_less(1, moves))
      return static_cast<std::size_t>(moves) +
             (is_less(static_cast<std::size_t>(moves), moves) ? 1 : 0);
  }
  return 1;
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
