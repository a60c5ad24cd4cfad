// Makes formulas, and works out for each its range, its hash, and when it is defined.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "backtrack/detail/cp/formula.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::cp::detail {

[[noreturn]] inline void refuse(const std::string& why) {
  throw std::invalid_argument{"backtrack: " + why};
}

inline hull range_of(operation what, const formulas& operands) {
  const auto operand = [&](std::size_t i) { return operands[i]->range(); };
  const auto fold = [&](hull range, std::invocable<int128, int128> auto join) {
    for (const formula_ptr& each : operands)
      range = {join(range.min, each->min), join(range.max, each->max)};
    return range;
  };
  switch (what) {
    case operation::sum: return fold({0, 0}, std::plus{});
    case operation::product: return hull_of_products(operand(0), operand(1));
    case operation::quotient: return hull_of_quotients(operand(0), operand(1));
    case operation::remainder: return hull_of_remainders(operand(0), operand(1));
    case operation::absolute:
      return {std::max({int128{0}, operand(0).min, -operand(0).max}),
              std::max(-operand(0).min, operand(0).max)};
    case operation::minimum:
      return fold(operand(0), [](int128 a, int128 b) { return std::min(a, b); });
    case operation::maximum:
      return fold(operand(0), [](int128 a, int128 b) { return std::max(a, b); });
    case operation::element: {
      hull range;
      for (std::size_t i = 0; i + 1 < operands.size(); ++i)
        range.include(operand(i).min).include(operand(i).max);
      return range.empty() ? hull{0, 0} : range;
    }
    case operation::negation: return {1 - operand(0).max, 1 - operand(0).min};
    default: return {0, 1};
  }
}

/// `salt` joins the hash.
inline std::shared_ptr<formula> make_formula(operation what, formulas operands, hull range,
                                             std::uint64_t salt = 0) {
  auto made = std::make_shared<formula>();
  made->what = what;
  made->calls_user = what == operation::holds;
  made->min = clamped(range.min);
  made->max = clamped(range.max);
  made->may_overflow = made->min != range.min || made->max != range.max;
  backtrack::detail::stable_hash hash;
  for (const word part : {static_cast<word>(what), salt, word{operands.size()}}) hash.add(part);
  for (const formula_ptr& operand : operands) {
    made->may_overflow = made->may_overflow || operand->may_overflow;
    made->calls_user = made->calls_user || operand->calls_user;
    hash.add(operand->hash);
  }
  made->hash = hash.value();
  made->operands = std::move(operands);
  return made;
}

inline formula_ptr make_constant(int128 value) {
  if (clamped(value) != value) refuse("a number in a constraint must be below 2^63 in magnitude");
  return make_formula(operation::constant, {}, {value, value}, static_cast<word>(value));
}

inline formula_ptr make_variable(std::size_t index, int least, int most) {
  auto made = make_formula(operation::variable, {}, {least, most}, index);
  made->index = index;
  return made;
}

/// Takes no notice of whether its operands are defined.
inline std::shared_ptr<formula> make_plain(operation what, formulas operands) {
  const hull range = range_of(what, operands);
  return make_formula(what, std::move(operands), range);
}

/// The condition that `made` and all its operands are defined, or null if they always are.
inline formula_ptr definedness(const formula& made) {
  formulas all;
  for (const formula_ptr& operand : made.operands) {
    if (operand->defined) all.push_back(operand->defined);
  }
  if (made.what == operation::quotient || made.what == operation::remainder) {
    if (const formula_ptr& divisor = made.operands[1]; divisor->min <= 0 && divisor->max >= 0)
      all.push_back(make_plain(operation::negation,
                               {make_plain(operation::equal, {divisor, make_constant(0)})}));
  } else if (made.what == operation::element) {
    const formula_ptr& index = made.operands.back();
    const integer last = std::ssize(made.operands) - 2;
    if (index->min < 0) all.push_back(make_plain(operation::at_most, {make_constant(0), index}));
    if (index->max > last)
      all.push_back(make_plain(operation::at_most, {index, make_constant(last)}));
  }
  if (all.size() > 1) return make_plain(operation::conjunction, std::move(all));
  return all.empty() ? nullptr : all[0];
}

inline formula_ptr make_arithmetic(operation what, formulas operands) {
  auto made = make_plain(what, std::move(operands));
  made->defined = definedness(*made);
  return made;
}

/// The condition `made`, or with `negated` its opposite, but false where an operand is undefined.
inline formula_ptr guarded(formula_ptr made, bool negated = false) {
  const formula_ptr defined = definedness(*made);
  if (negated) made = make_plain(operation::negation, {made});
  return defined ? make_plain(operation::conjunction, {defined, made}) : made;
}

inline formula_ptr make_tested(operation what, formulas operands, value_test test) {
  auto made = make_plain(what, std::move(operands));
  made->test = std::move(test);
  return guarded(made);
}

inline formula_ptr make_all_different(formulas items) {
  return make_tested(operation::all_different, std::move(items), [](std::span<integer> values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
  });
}

inline formula_ptr make_table(formulas columns, table_rows rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != columns.size())
      refuse("row " + std::to_string(i) + " of a table has " + std::to_string(rows[i].size()) +
             " values, but its list has " + std::to_string(columns.size()));
  }
  if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  backtrack::detail::stable_hash hash;
  hash.add(rows.size());
  for (const std::vector<int>& row : rows) {
    for (const int value : row) hash.add(static_cast<word>(value));
  }
  auto made = make_formula(operation::table, std::move(columns), {0, 1}, hash.value());
  made->rows = std::make_shared<const table_rows>(std::move(rows));
  made->test = [&all = *made->rows](std::span<integer> values) {
    return std::binary_search(all.begin(), all.end(), values, std::ranges::lexicographical_compare);
  };
  return guarded(made);
}

}  // namespace backtrack::cp::detail
