// Turns each mistake in a problem into one sentence, as the compiler's first and only error.
#pragma once

#include <type_traits>
#include <utility>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

// A member is "meant" if its address can be taken, or if it can be called once nothing is const.
// Neither holds for one that a `requires` clause has switched off, except that g++ 12 gives the
// address of a static one. So the address of a static function counts only if it has a wrong type.

template <class Address, class... Arguments>
concept misfit = !std::is_invocable_v<Address, Arguments...>;

template <class P>
concept means_undo = misfit<decltype(&P::undo), state_t<P>&, move_t<P>&> ||
                     requires(P& p, state_t<P>& s, move_t<P>& m) { p.undo(s, m); } ||
                     requires(P& p, state_t<P>& s) { p.undo(s); };

template <class P>
concept means_key =
    misfit<decltype(&P::key), state_t<P>&> || requires(P& p, state_t<P>& s) { p.key(s); };

template <class P>
concept means_lower_bound = misfit<decltype(&P::lower_bound), state_t<P>&> ||
                            requires(P& p, state_t<P>& s) { p.lower_bound(s); };

template <class P>
concept means_upper_bound = misfit<decltype(&P::upper_bound), state_t<P>&> ||
                            requires(P& p, state_t<P>& s) { p.upper_bound(s); };

template <class P>
concept means_lower_bound_from =
    misfit<decltype(&P::lower_bound_from), state_t<P>&, move_t<P>&> ||
    requires(P& p, state_t<P>& s, move_t<P>& m) { p.lower_bound_from(s, m); };

template <class P>
concept means_upper_bound_from =
    misfit<decltype(&P::upper_bound_from), state_t<P>&, move_t<P>&> ||
    requires(P& p, state_t<P>& s, move_t<P>& m) { p.upper_bound_from(s, m); };

template <class P>
concept means_fewest_moves = misfit<decltype(&P::fewest_moves), state_t<P>&> ||
                             requires(P& p, state_t<P>& s) { p.fewest_moves(s); };

template <class P>
concept means_extension = requires { &P::extend_solutions; } || requires { P::extend_solutions; };

// A function that accepts a temporary state can't be changing the caller's, unless its parameter
// is `auto&&`. Braces rule that out for a plain function, and an explicit argument for a template.

template <class P, class State = state_t<P>>
concept applies_to_a_copy =
    requires(const P& p, State& s, const move_t<P>& m) { p.apply(std::move(s), m); } &&
    (requires(const P& p, State& s, const move_t<P>& m) { p.apply({std::move(s)}, m); } ||
     requires(const P& p, State& s, const move_t<P>& m) { p.template apply<State>(s, m); });

template <class P, class State = state_t<P>>
concept undoes_a_copy =
    requires(const P& p, State& s, const move_t<P>& m) { p.undo(std::move(s), m); } &&
    (requires(const P& p, State& s, const move_t<P>& m) { p.undo({std::move(s)}, m); } ||
     requires(const P& p, State& s, const move_t<P>& m) { p.template undo<State>(s, m); });

/// Reports the first mistake in `P`. Its type says whether there was none; being deduced, it also
/// makes the compiler look here before anywhere else.
template <offered_problem P, bool NeedsCost = false>
constexpr auto diagnose() {
  if constexpr (!has_root<P>) {
    static_assert(std::is_object_v<state_t<P>>);  // naming the state reports it
  } else if constexpr (!has_candidates<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: a problem needs the member `range candidates(const state&) const`, "
                  "whose range suits a range-based for.");
  } else if constexpr (!has_feasible<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: a problem needs the member `bool feasible(const state&, move) const`.");
  } else if constexpr (!has_apply<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: a problem needs the member `void apply(state&, move) const`, which "
                  "may also return bool.");
  } else if constexpr (applies_to_a_copy<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: `apply` must take its state by reference, as `void apply(state&, "
                  "move) const`.");
  } else if constexpr (!has_is_solution<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: a problem needs the member `bool is_solution(const state&) const`.");
  } else if constexpr (means_undo<P> && !has_undo<P>) {
    static_assert(as_wanted<P>, "backtrack: `undo` must be `void undo(state&, move) const`.");
  } else if constexpr (undoes_a_copy<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `undo` must take its state by reference, as `void undo(state&, move) const`.");
  } else if constexpr (means_key<P> && !has_key<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: `key` must be `value key(const state&) const`, whose value has == "
                  "and boost::hash.");
  } else if constexpr (means_extension<P> && !declares_extension<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `extend_solutions` must be `static constexpr bool extend_solutions`.");
  } else if constexpr (NeedsCost && !has_cost<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: minimize and maximize need the member `value cost(const state&) "
                  "const`, whose value has <.");
  } else if constexpr (means_lower_bound<P> && !has_lower_bound<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: `lower_bound` must be `cost lower_bound(const state&) const`.");
  } else if constexpr (means_upper_bound<P> && !has_upper_bound<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: `upper_bound` must be `cost upper_bound(const state&) const`.");
  } else if constexpr (means_lower_bound_from<P> && !has_lower_bound_from<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `lower_bound_from` must be `cost lower_bound_from(const state&, move) const`.");
  } else if constexpr (means_upper_bound_from<P> && !has_upper_bound_from<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `upper_bound_from` must be `cost upper_bound_from(const state&, move) const`.");
  } else {
    return true;
  }
}

/// Whether `diagnose` had nothing to say.
template <class Diagnosis>
concept sound = std::same_as<Diagnosis, bool>;

/// Ends the branch that a question takes for a mistaken problem. No program that uses it compiles.
template <std::move_constructible Result>
[[noreturn]] Result not_compiled() {
  unreachable();
}

}  // namespace backtrack::detail
