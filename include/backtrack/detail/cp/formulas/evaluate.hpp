// The value of a formula, given those of its variables.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>
#include "backtrack/detail/cp/formulas/topological_order.hpp"

#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

/// `x` are the values of the operands.
inline int128 compute(const formula& of, std::span<integer> x) {
  switch (of.what) {
    case kind::constant:
    case kind::variable: break;
    case kind::sum: return std::accumulate(x.begin(), x.end(), int128{0});
    case kind::multiple: return int128{x[0]} * x[1];
    case kind::negation: return 1 - x[0];
    case kind::conjunction: return std::ranges::min(x);
    case kind::disjunction: return std::ranges::max(x);
    case kind::at_most: return x[0] <= x[1];
    case kind::equal: return x[0] == x[1];
    case kind::operation: return of.applies->compute(of, x);
  }
  return of.min;
}

template <std::invocable<const formula&> ValueOf>
integer evaluate(const formula& root, ValueOf value_of_variable) {
  const topological_order order{root};
  std::vector<integer> values;
  std::vector<integer> operands;
  for (const formula* each : order) {
    operands.clear();
    for (const formula_ptr& operand : each->operands)
      operands.push_back(values[order.place_of(*operand)]);
    const int128 value =
        each->what == kind::variable ? value_of_variable(*each) : compute(*each, operands);
    if (clamped(value) != value)
      throw std::overflow_error{"backtrack: the value of this expression overflows 64 bits"};
    values.push_back(clamped(value));
  }
  return values.back();
}

}  // namespace backtrack::cp::detail
