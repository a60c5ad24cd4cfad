// A problem made of lambdas, for searches too small to deserve a type.
#pragma once

#include <concepts>
#include <utility>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/problem.hpp"

namespace backtrack {
namespace detail {

/// The test of diagnosis.hpp, for a function object.
template <class Apply, class State, class Move>
concept changes_a_copy =
    requires(const Apply& f, State& s, const Move& m) { f(std::move(s), m); } &&
    (requires(const Apply& f, State& s, const Move& m) { f({std::move(s)}, m); } ||
     requires(const Apply& f, State& s, const Move& m) { f.template operator()<State>(s, m); });

template <std::copyable State, std::move_constructible Candidates, std::move_constructible Feasible,
          std::move_constructible Apply, std::move_constructible IsSolution>
struct assembled_problem {
  State root_state;
  Candidates candidates;
  Feasible feasible;
  Apply apply;
  IsSolution is_solution;

  const State& root() const { return root_state; }
};

}  // namespace detail

/// A problem whose members are the given state and functions.
template <std::copyable State, std::move_constructible Candidates, std::move_constructible Feasible,
          std::move_constructible Apply, std::move_constructible IsSolution>
auto make_problem(State root_state, Candidates candidates, Feasible feasible, Apply apply,
                  IsSolution is_solution) {
  using assembled = detail::assembled_problem<State, Candidates, Feasible, Apply, IsSolution>;
  // Where `apply` is not generic, the questions see this mistake themselves.
  static_assert(
      !detail::changes_a_copy<Apply, State, move_t<assembled>> ||
          detail::applies_to_a_copy<assembled>,
      "backtrack: `apply` must take its state by reference, as `void apply(state&, move)`.");
  return assembled{std::move(root_state), std::move(candidates), std::move(feasible),
                   std::move(apply), std::move(is_solution)};
}

}  // namespace backtrack
