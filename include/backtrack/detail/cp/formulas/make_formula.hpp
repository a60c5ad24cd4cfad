// Makes formulas, and works out for each its range, its hash, and when it is defined.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

/// `code` and `salt` join the hash.
inline std::shared_ptr<formula> make_formula(kind what, formulas operands, hull range, word code,
                                             word salt) {
  auto made = std::make_shared<formula>();
  made->what = what;
  made->min = clamped(range.min);
  made->max = clamped(range.max);
  made->may_overflow = made->min != range.min || made->max != range.max;
  backtrack::detail::stable_hash hash;
  for (const word part : {code, salt, word{operands.size()}}) hash.add(part);
  for (const formula_ptr& operand : operands) {
    made->may_overflow = made->may_overflow || operand->may_overflow;
    made->calls_user = made->calls_user || operand->calls_user;
    made->has_helper = made->has_helper || operand->has_helper;
    hash.add(operand->hash);
  }
  made->hash = hash.value();
  made->operands = std::move(operands);
  return made;
}

inline formula_ptr make_constant(int128 value) {
  if (clamped(value) != value) refuse("a number in a constraint must be below 2^63 in magnitude");
  return make_formula(kind::constant, {}, {value, value}, static_cast<word>(kind::constant),
                      static_cast<word>(value));
}

inline formula_ptr make_variable(std::size_t index, hull range, bool is_helper) {
  auto made = make_formula(kind::variable, {}, range, static_cast<word>(kind::variable), index);
  made->index = index;
  made->has_helper = is_helper;
  return made;
}

inline hull range_of(kind what, const formulas& operands) {
  if (what == kind::multiple) return hull_of_products(operands[0]->range(), operands[1]->range());
  if (what == kind::negation) return {1 - operands[0]->max, 1 - operands[0]->min};
  if (what != kind::sum) return {0, 1};
  hull range{0, 0};
  for (const formula_ptr& each : operands) range = {range.min + each->min, range.max + each->max};
  return range;
}

// The two `make_total` make a total function: they take no notice of where an operand is undefined.

inline std::shared_ptr<formula> make_total(kind what, formulas operands) {
  const hull range = range_of(what, operands);
  return make_formula(what, std::move(operands), range, static_cast<word>(what), 0);
}

inline std::shared_ptr<formula> make_total(std::shared_ptr<const operation> applied,
                                           formulas operands) {
  const hull range = applied->range(operands);
  auto made = make_formula(kind::operation, std::move(operands), range, applied->code(),
                           applied->hash_of_data());
  made->calls_user = made->calls_user || applied->calls_user();
  made->applies = std::move(applied);
  return made;
}

/// The condition that all these hold and all the operands are defined, or null if that needs
/// nothing.
inline formula_ptr definedness(const formulas& operands, const formulas& preconditions = {}) {
  formulas all;
  for (const formula_ptr& operand : operands) {
    if (operand->defined) all.push_back(operand->defined);
  }
  all.insert(all.end(), preconditions.begin(), preconditions.end());
  if (all.size() > 1) return make_total(kind::conjunction, std::move(all));
  return all.empty() ? nullptr : all[0];
}

/// The expression `made`, which now knows when it is defined.
inline formula_ptr partial(std::shared_ptr<formula> made) {
  made->defined = definedness(
      made->operands, made->applies ? made->applies->preconditions(made->operands) : formulas{});
  return made;
}

/// The condition `made`, or with `negated` its opposite, but false where an operand is undefined.
inline formula_ptr guarded(formula_ptr made, bool negated = false) {
  const formula_ptr defined = definedness(made->operands);
  if (negated) made = make_total(kind::negation, {made});
  if (defined) made = make_total(kind::conjunction, {defined, made});
  return made;
}

}  // namespace backtrack::cp::detail
