// What the library asks of a problem. docs/reference.md gives each member's promise.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include "backtrack/detail/support/iteration.hpp"

namespace backtrack {
namespace detail {

/// What the questions accept at the door. They then name what is wrong with it in one sentence,
/// where an unmet `problem` would print pages of candidates and substitutions.
template <class P>
concept offered_problem = std::is_class_v<P>;

/// The same for the functions that they take.
template <class F>
concept offered_function = std::is_class_v<std::decay_t<F>> || std::is_pointer_v<std::decay_t<F>>;

template <class P>
concept has_root =
    requires(const P& p) { requires std::copyable<std::remove_cvref_t<decltype(p.root())>>; };

/// Stands in for a type that a mistaken problem doesn't define, so that one error is all there is.
struct unknown {};

/// False, but only once the code that mentions it is chosen.
template <offered_problem>
inline constexpr bool as_wanted = false;

/// This mistake is named here, and the others in diagnosis.hpp, because the state is part of the
/// questions' return types: the caller's use of the answer would be the first error otherwise.
template <offered_problem P>
struct state_of : std::type_identity<unknown> {
  static_assert(as_wanted<P>,
                "backtrack: a problem needs the member `state root() const`, whose state can be "
                "copied and assigned.");
};
template <offered_problem P>
  requires has_root<P>
struct state_of<P> : std::remove_cvref<decltype(std::declval<const P&>().root())> {};

}  // namespace detail

/// What `root()` returns.
template <detail::offered_problem P>
using state_t = typename detail::state_of<P>::type;

namespace detail {

/// What `candidates` returns, which may be a reference.
template <offered_problem P>
using candidates_t =
    decltype(std::declval<const P&>().candidates(std::declval<const state_t<P>&>()));

template <class P>
concept has_candidates = has_root<P> && iterable<candidates_t<P>> &&
                         std::copy_constructible<typename element<candidates_t<P>>::type>;

template <offered_problem P>
struct move_of : std::type_identity<unknown> {};
template <offered_problem P>
  requires has_candidates<P>
struct move_of<P> : element<candidates_t<P>> {};

}  // namespace detail

/// The value type of the candidates.
template <detail::offered_problem P>
using move_t = typename detail::move_of<P>::type;

namespace detail {

template <class T>
concept void_or_bool = std::is_void_v<T> || std::same_as<T, bool>;

template <class P>
concept has_feasible = requires(const P& p, const state_t<P>& state, const move_t<P>& move) {
  static_cast<bool>(p.feasible(state, move));
};

template <class P>
concept has_apply = requires(const P& p, state_t<P>& state, const move_t<P>& move) {
  { p.apply(state, move) } -> void_or_bool;
};

template <class P>
concept has_is_solution =
    requires(const P& p, const state_t<P>& state) { static_cast<bool>(p.is_solution(state)); };

}  // namespace detail

/// The five functions of a textbook backtracker, each const or static.
template <class P>
concept problem = detail::has_candidates<P> && detail::has_feasible<P> && detail::has_apply<P> &&
                  detail::has_is_solution<P>;

}  // namespace backtrack
