// Turns each mistake in a problem into one sentence, as the compiler's first and only error.
#pragma once

#include <type_traits>
#include <utility>
#include "backtrack/detail/problem/optional_members.hpp"

#include "backtrack/problem.hpp"

namespace backtrack::detail {

// A member is "meant" if it can be called once nothing is const, or if it has an address that
// can't. Neither holds for one that a `requires` clause has switched off. g++ 12 gives the address
// of a static one even so, but then its type fits.
#define BACKTRACK_MEANS(name, signature, ...) \
  template <class P> \
  concept means_##name = \
      requires(P& p, state_t<P>& state, move_t<P>& move, cost_t<P>& value) { p.name(__VA_ARGS__); } || \
      requires(P& p, state_t<P>& state) { p.name(state); } || \
      (requires { &P::name; } && \
       !requires(state_t<P>& state, move_t<P>& move, cost_t<P>& value) { std::declval<decltype(&P::name)>()(__VA_ARGS__); });
BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_MEANS)
#undef BACKTRACK_MEANS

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

/// What a call asks beyond the five functions.
struct demands {
  member_set uses{};  ///< if they are there; every call also looks at `undo`, `key` and the bounds
  member_set needs{};
  bool is_met = true;  ///< false if the caller has reported a mistake in another argument

  constexpr bool looks_at(member one) const {
    using enum member;
    return (uses | needs |
            member_set{undo, key, lower_bound, lower_bound_from, upper_bound, upper_bound_from})
        .has(one);
  }
};

inline constexpr demands needs_cost{.needs = {member::cost}};

#define BACKTRACK_CHECK(name, signature, ...)                                            \
  else if constexpr (Call.looks_at(member::name) && !has_##name<P> && means_##name<P>) { \
    static_assert(as_wanted<P>, "backtrack: `" #name "` must be " signature ".");        \
  }                                                                                      \
  else if constexpr (Call.needs.has(member::name) && !has_##name<P>) {                   \
    static_assert(as_wanted<P>, "backtrack: this call needs the member " signature "."); \
  }

/// Reports the first mistake in `P`. Its type says whether there was none; being deduced, it also
/// makes the compiler look here before anywhere else.
template <offered_problem P, demands Call>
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
  } else if constexpr (undoes_a_copy<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `undo` must take its state by reference, as `void undo(state&, move) const`.");
  } else if constexpr (means_extension<P> && !declares_extension<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `extend_solutions` must be `static constexpr bool extend_solutions`.");
  }
  BACKTRACK_OPTIONAL_MEMBERS(BACKTRACK_CHECK)
  else if constexpr (Call.is_met) {
    return true;
  }
}

#undef BACKTRACK_CHECK

/// What a call gives for a mistaken problem. No program that has one compiles.
struct no_answer {
  template <std::destructible Result>
  operator Result() const {  // NOLINT(google-explicit-constructor)
    unreachable();
  }

  // For a loop over `solutions`.
  static no_answer* begin() { return nullptr; }
  static no_answer* end() { return nullptr; }
};

/// Returns `ask(p)`, unless there is a mistake to report. `ask` is generic, so it isn't compiled
/// then, and adds no errors of its own.
template <demands Call = demands{}, offered_problem P, offered_function Ask>
auto if_sound([[maybe_unused]] const P& p, [[maybe_unused]] Ask ask) {
  if constexpr (std::same_as<decltype(diagnose<P, Call>()), bool>) {
    return ask(p);
  } else {
    return no_answer{};
  }
}

}  // namespace backtrack::detail
