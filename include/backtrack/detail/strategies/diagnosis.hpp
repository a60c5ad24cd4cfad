// One sentence for each mistake in the members that only the strategies look at.
#pragma once

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/problem/objective.hpp"

namespace backtrack::detail {

template <class P>
concept means_dominance_key = misfit<decltype(&P::dominance_key), state_t<P>&> ||
                              requires(P& p, state_t<P>& s) { p.dominance_key(s); };

template <class P>
concept means_dominates = misfit<decltype(&P::dominates), state_t<P>&, state_t<P>&> ||
                          requires(P& p, state_t<P>& s) { p.dominates(s, s); };

template <class P>
concept means_guide =
    misfit<decltype(&P::guide), state_t<P>&> || requires(P& p, state_t<P>& s) { p.guide(s); };

/// Like `diagnose`, for a problem in which that has found nothing.
template <problem P, objective_sense Sense, bool TakesGuide>
constexpr auto diagnose_for_strategy() {
  constexpr bool has_bound = objective<P, Sense>::has_bound;
  if constexpr ((means_dominance_key<P> || has_dominates<P>) && !has_dominance_key<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: dominance needs the member `value dominance_key(const state&) const`, "
        "whose value has == and boost::hash.");
  } else if constexpr ((means_dominates<P> || has_dominance_key<P>) && !has_dominates<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: dominance needs the member `bool dominates(const state&, const "
                  "state&) const`.");
  } else if constexpr (means_guide<P> && !has_guide<P>) {
    static_assert(
        as_wanted<P>,
        "backtrack: `guide` must be `value guide(const state&) const`, whose value has <.");
  } else if constexpr (TakesGuide && !has_bound && !has_guide<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: beam needs the member `guide`, or else `lower_bound` to minimize and "
                  "`upper_bound` to maximize.");
  } else if constexpr (!TakesGuide && !has_bound) {
    static_assert(as_wanted<P>,
                  "backtrack: best_first needs the member `lower_bound` to minimize, and "
                  "`upper_bound` to maximize.");
  } else {
    return true;
  }
}

template <class P>
concept means_must_be_below =
    requires { &P::must_be_below; } || requires(P& p, cost_t<P>& cost) { p.must_be_below(cost); };

template <class P>
concept means_must_be_above =
    requires { &P::must_be_above; } || requires(P& p, cost_t<P>& cost) { p.must_be_above(cost); };

template <problem P, objective_sense Sense>
constexpr auto diagnose_for_restarts() {
  using goal = objective<P, Sense>;
  if constexpr (!has_restart<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: restarts need the member `void restart(std::uint64_t seed)`.");
  } else if constexpr (!std::copy_constructible<P>) {
    static_assert(as_wanted<P>,
                  "backtrack: restarts need a problem that can be copied, one for each thread.");
  } else if constexpr (goal::lower && means_must_be_below<P> && !has_must_be_below<P>) {
    static_assert(as_wanted<P>, "backtrack: `must_be_below` must be `void must_be_below(cost)`.");
  } else if constexpr (goal::upper && means_must_be_above<P> && !has_must_be_above<P>) {
    static_assert(as_wanted<P>, "backtrack: `must_be_above` must be `void must_be_above(cost)`.");
  } else {
    return true;
  }
}

}  // namespace backtrack::detail
