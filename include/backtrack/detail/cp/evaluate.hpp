// The value of a formula, given those of its variables.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/cp/formula.hpp"

namespace backtrack::cp::detail {

/// `x` are the values of the operands.
inline int128 compute(const formula& of, std::span<integer> x) {
  switch (of.what) {
    case operation::sum: return std::accumulate(x.begin(), x.end(), int128{0});
    case operation::product: return int128{x[0]} * x[1];
    case operation::quotient: return quotient_of(x[0], x[1]);
    case operation::remainder: return remainder_of(x[0], x[1]);
    case operation::absolute: return magnitude(x[0]);
    case operation::minimum:
    case operation::conjunction: return std::ranges::min(x);
    case operation::maximum:
    case operation::disjunction: return std::ranges::max(x);
    case operation::element:
      return static_cast<std::size_t>(x.back()) < x.size() - 1
                 ? x[static_cast<std::size_t>(x.back())]
                 : of.min;
    case operation::negation: return 1 - x[0];
    case operation::at_most: return x[0] <= x[1];
    case operation::equal: return x[0] == x[1];
    default: return of.test ? of.test(x) : of.min;
  }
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
        each->what == operation::variable ? value_of_variable(*each) : compute(*each, operands);
    if (clamped(value) != value)
      throw std::overflow_error{"backtrack: the value of this expression overflows 64 bits"};
    values.push_back(clamped(value));
  }
  return values.back();
}

}  // namespace backtrack::cp::detail
