// Expressions from expressions. They compute as C++ does on 64 bits.
#pragma once

#include <concepts>
#include <memory>
#include <utility>
#include "backtrack/detail/cp/constraints/absolute.hpp"
#include "backtrack/detail/cp/constraints/arithmetic.hpp"
#include "backtrack/detail/cp/constraints/element.hpp"
#include "backtrack/detail/cp/constraints/extremum.hpp"

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
namespace detail {

template <std::derived_from<operation> Operation, std::copyable... Data>
expression apply(formulas operands, Data... data) {
  return expression{
      partial(make_plain(std::make_shared<const Operation>(data...), std::move(operands)))};
}

inline expression extreme_of(const list& items, bool is_maximum) {
  if (items.formulas().empty()) refuse("min and max need a list that is not empty");
  return apply<extremum>(items.formulas(), is_maximum);
}

}  // namespace detail

inline expression sum(const list& items) {
  return expression{detail::partial(make_plain(detail::kind::sum, items.formulas()))};
}

inline expression operator+(const expression& a, const expression& b) { return sum({a, b}); }
inline expression operator*(const expression& a, const expression& b) {
  detail::formulas factors{a.formula(), b.formula()};
  if (!factors[0]->is_fixed() && !factors[1]->is_fixed())
    return detail::apply<detail::arithmetic<detail::times>>(std::move(factors));
  return expression{detail::partial(make_plain(detail::kind::multiple, std::move(factors)))};
}
inline expression operator-(const expression& a) { return -1 * a; }
inline expression operator-(const expression& a, const expression& b) { return a + -b; }
inline expression& operator+=(expression& a, const expression& b) { return a = a + b; }
inline expression& operator-=(expression& a, const expression& b) { return a = a - b; }

/// Rounds towards zero. Where `b` is 0, the nearest condition around it is false.
inline expression operator/(const expression& a, const expression& b) {
  return detail::apply<detail::arithmetic<detail::divided_by>>({a.formula(), b.formula()});
}

/// Has the sign of `a`. Where `b` is 0, the nearest condition around it is false.
inline expression operator%(const expression& a, const expression& b) {
  return detail::apply<detail::arithmetic<detail::modulo>>({a.formula(), b.formula()});
}

inline expression abs(const expression& a) {
  return detail::apply<detail::absolute>({a.formula()});
}

inline expression min(const list& items) { return detail::extreme_of(items, false); }
inline expression max(const list& items) { return detail::extreme_of(items, true); }
inline expression min(const expression& a, const expression& b) { return min({a, b}); }
inline expression max(const expression& a, const expression& b) { return max({a, b}); }

/// `items[index]`, counted from 0. Where there is none, the nearest condition around it is false.
inline expression element(const list& items, const expression& index) {
  detail::formulas operands = items.formulas();
  operands.push_back(index.formula());
  return detail::apply<detail::element>(std::move(operands));
}

/// How many of the items equal `value`.
inline expression occurrences(const list& items, const expression& value) {
  detail::formulas operands = items.formulas();
  operands.push_back(value.formula());
  detail::formulas matches;
  for (const detail::formula_ptr& item : items.formulas())
    matches.push_back(make_plain(detail::kind::equal, {item, operands.back()}));
  const auto count = make_plain(detail::kind::sum, std::move(matches));
  count->defined = detail::definedness(operands);
  return expression{count};
}

}  // namespace backtrack::cp
