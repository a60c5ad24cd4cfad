// Makes the formulas of numbers, arithmetic, comparisons and connectives.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/cp/arithmetic.hpp"
#include "backtrack/cp/conditions.hpp"
#include "backtrack/detail/cp/constraints/absolute.hpp"
#include "backtrack/detail/cp/constraints/arithmetic.hpp"
#include "backtrack/detail/cp/constraints/cell_index.hpp"
#include "backtrack/detail/cp/constraints/element.hpp"
#include "backtrack/detail/cp/constraints/extremum.hpp"
#include "backtrack/detail/cp/formulas/formula_writer.hpp"

namespace backtrack::cp {

namespace detail {

template <std::derived_from<operation> Operation, std::copyable... Data>
expression apply(formulas operands, Data... data) {
  return expression{
      partial(make_total(std::make_shared<const Operation>(data...), std::move(operands)))};
}

inline expression extreme_of(const list& items, bool is_maximum) {
  if (items.formulas().empty()) refuse("min and max need a list that is not empty");
  return apply<extremum>(items.formulas(), is_maximum);
}

inline condition relate(kind what, formulas operands, bool negated = false) {
  return condition{guarded(make_total(what, std::move(operands)), negated)};
}

std::string text_of(const formula& whole) { return formula_writer::write(whole); }

formula_ptr make_number(int128 value) {
  static const formulas& small = *[] {  // never destroyed, as a static model may come after it
    auto* const all = new formulas(64);
    std::ranges::generate(*all, [next = 0]() mutable { return make_constant(next++); });
    return all;
  }();
  return value >= 0 && value < std::ssize(small) ? small[static_cast<std::size_t>(value)]
                                                 : make_constant(value);
}

}  // namespace detail

expression sum(const list& items) {
  return expression{detail::partial(make_total(detail::kind::sum, items.formulas()))};
}

expression weighted_sum(const number_list& weights, const list& items) {
  detail::check_lengths("weighted_sum", weights.values().size(), items.size());
  std::vector<expression> terms;
  for (std::size_t i = 0; const std::int64_t weight : weights.values()) {
    const expression item{items.formulas()[i++]};
    terms.push_back(weight == 1 ? item : weight * item);
  }
  return sum(terms);
}

expression lexicographic(const list& items) {
  std::vector<expression> terms;
  detail::int128 place = 1;
  for (auto item = items.formulas().rbegin(); item != items.formulas().rend(); ++item) {
    const detail::int128 next = place * (detail::int128{(*item)->max} - (*item)->min + 1);
    if ((*item)->may_overflow || next - 1 > detail::largest)
      detail::refuse("lexicographic could overflow 64 bits; give its items narrower ranges");
    terms.push_back(detail::clamped(std::exchange(place, next)) *
                    (expression{*item} - (*item)->min));
  }
  return sum(terms);
}

expression operator+(const expression& a, const expression& b) { return sum({a, b}); }

expression operator*(const expression& a, const expression& b) {
  detail::formulas factors{a.formula(), b.formula()};
  if (!factors[0]->is_fixed() && !factors[1]->is_fixed())
    return detail::apply<detail::arithmetic<detail::times>>(std::move(factors));
  return expression{detail::partial(make_total(detail::kind::multiple, std::move(factors)))};
}

expression operator-(const expression& a) { return -1 * a; }
expression operator-(const expression& a, const expression& b) { return a + -b; }
expression& operator+=(expression& a, const expression& b) { return a = a + b; }
expression& operator-=(expression& a, const expression& b) { return a = a - b; }

expression operator/(const expression& a, const expression& b) {
  return detail::apply<detail::arithmetic<detail::divided_by>>({a.formula(), b.formula()});
}

expression operator%(const expression& a, const expression& b) {
  return detail::apply<detail::arithmetic<detail::modulo>>({a.formula(), b.formula()});
}

expression abs(const expression& a) { return detail::apply<detail::absolute>({a.formula()}); }

expression min(const list& items) { return detail::extreme_of(items, false); }
expression max(const list& items) { return detail::extreme_of(items, true); }
expression min(const expression& a, const expression& b) { return min({a, b}); }
expression max(const expression& a, const expression& b) { return max({a, b}); }

expression element(const list& items, const expression& index) {
  detail::formulas operands = items.formulas();
  operands.push_back(index.formula());
  return detail::apply<detail::element>(std::move(operands));
}

expression element(const grid& rows, const expression& i, const expression& j) {
  detail::formulas operands;
  const std::size_t columns = rows.rows().empty() ? 0 : rows.rows()[0].size();
  for (const list& row : rows.rows()) {
    detail::check_lengths("element", columns, row.size());
    operands.insert(operands.end(), row.formulas().begin(), row.formulas().end());
  }
  const list place{i, j, rows.rows().size(), columns};
  operands.push_back(detail::apply<detail::cell_index>(place.formulas()).formula());
  return detail::apply<detail::element>(std::move(operands));
}

expression occurrences(const list& items, const expression& value) {
  detail::formulas operands = items.formulas();
  operands.push_back(value.formula());
  detail::formulas matches;
  for (const detail::formula_ptr& item : items.formulas())
    matches.push_back(make_total(detail::kind::equal, {item, operands.back()}));
  const auto count = make_total(detail::kind::sum, std::move(matches));
  count->defined = detail::definedness(operands);
  return expression{count};
}

condition operator==(const expression& a, const expression& b) {
  return detail::relate(detail::kind::equal, {a.formula(), b.formula()});
}

condition operator!=(const expression& a, const expression& b) {
  return detail::relate(detail::kind::equal, {a.formula(), b.formula()}, true);
}

condition operator<=(const expression& a, const expression& b) {
  return detail::relate(detail::kind::at_most, {a.formula(), b.formula()});
}

condition operator>(const expression& a, const expression& b) {
  return detail::relate(detail::kind::at_most, {a.formula(), b.formula()}, true);
}

condition operator>=(const expression& a, const expression& b) { return b <= a; }
condition operator<(const expression& a, const expression& b) { return b > a; }

condition operator!(const condition& a) {
  return detail::relate(detail::kind::negation, {a.formula()});
}

condition operator&&(const condition& a, const condition& b) {
  return detail::relate(detail::kind::conjunction, {a.formula(), b.formula()});
}

condition operator||(const condition& a, const condition& b) {
  return detail::relate(detail::kind::disjunction, {a.formula(), b.formula()});
}

condition operator^(const condition& a, const condition& b) { return a != b; }
condition implies(const condition& a, const condition& b) { return !a || b; }

}  // namespace backtrack::cp
