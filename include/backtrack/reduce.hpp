// Any summary of the solutions.
#pragma once

#include <concepts>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/reduce.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// Folds the solutions into copies of `identity` with `add(T&, state)`, which runs on several
/// threads at once, and joins those with `merge(T&, T&&)`. Merging must be associative and
/// commutative, since the order of the joins is not fixed.
template <detail::offered_problem P, std::copy_constructible T, detail::offered_function Add,
          std::invocable<T&, T&&> Merge>
result<T> reduce(const P& p, const T& identity, Add add, Merge merge,
                 const options& settings = {}) {
  static_assert(detail::adder_for<Add, T, P>,
                "backtrack: the `add` given to reduce must be `void add(T&, const state&)`.");
  return detail::if_sound<detail::demands{.is_met = detail::adder_for<Add, T, P>}>(
      p, [&](auto& sound) {
        return detail::answer(detail::reduce_question{sound, identity, add, merge, settings});
      });
}

}  // namespace backtrack
