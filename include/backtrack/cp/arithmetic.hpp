// Expressions from expressions. They compute as C++ does on 64 bits.
#pragma once

#include <utility>

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
namespace detail {

inline expression combine(operation what, const list& operands) {
  if (operands.formulas().empty() && what != operation::sum)
    refuse("min and max need a list that is not empty");
  return expression{make_arithmetic(what, operands.formulas())};
}

}  // namespace detail

inline expression sum(const list& items) { return detail::combine(detail::operation::sum, items); }

inline expression operator+(const expression& a, const expression& b) { return sum({a, b}); }
inline expression operator*(const expression& a, const expression& b) {
  return detail::combine(detail::operation::product, {a, b});
}
inline expression operator-(const expression& a) { return -1 * a; }
inline expression operator-(const expression& a, const expression& b) { return a + -b; }
inline expression& operator+=(expression& a, const expression& b) { return a = a + b; }
inline expression& operator-=(expression& a, const expression& b) { return a = a - b; }

/// Rounds towards zero. Where `b` is 0, the nearest condition around it is false.
inline expression operator/(const expression& a, const expression& b) {
  return detail::combine(detail::operation::quotient, {a, b});
}

/// Has the sign of `a`. Where `b` is 0, the nearest condition around it is false.
inline expression operator%(const expression& a, const expression& b) {
  return detail::combine(detail::operation::remainder, {a, b});
}

inline expression abs(const expression& a) {
  return detail::combine(detail::operation::absolute, {a});
}

inline expression min(const list& items) {
  return detail::combine(detail::operation::minimum, items);
}
inline expression max(const list& items) {
  return detail::combine(detail::operation::maximum, items);
}
inline expression min(const expression& a, const expression& b) { return min({a, b}); }
inline expression max(const expression& a, const expression& b) { return max({a, b}); }

/// `items[index]`, counted from 0. Where there is none, the nearest condition around it is false.
inline expression element(const list& items, const expression& index) {
  detail::formulas operands = items.formulas();
  operands.push_back(index.formula());
  return expression{detail::make_arithmetic(detail::operation::element, std::move(operands))};
}

}  // namespace backtrack::cp
