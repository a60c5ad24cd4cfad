// The order of two tasks is what a solver learns most from, so it gets a condition of its own.
#pragma once

#include <cstddef>
#include <utility>

#include "backtrack/detail/cp/formulas/make_formula.hpp"

namespace backtrack::cp::detail {

/// In one constraint. With more, their pairs would cost more than they gain.
inline constexpr std::size_t most_ordered_tasks = 100;
/// The same where they may be absent, so that most pairs come to nothing.
inline constexpr std::size_t most_optional_tasks = 24;

/// One of the `others` holds, or one of two tasks ends by the start of the other. Their starts are
/// the operands `i` and `j`, and each has its duration that many places further on.
inline formula_ptr either_order(const formulas& x, std::size_t i, std::size_t j,
                                std::size_t durations, formulas others = {}) {
  for (const auto& [before, after] : {std::pair{i, j}, std::pair{j, i}})
    others.push_back(make_total(
        kind::at_most, {make_total(kind::sum, {x[before], x[before + durations]}), x[after]}));
  return make_total(kind::disjunction, std::move(others));
}

}  // namespace backtrack::cp::detail
