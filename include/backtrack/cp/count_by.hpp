// A model's solutions by the value of an expression.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <utility>

#include "backtrack/count_by.hpp"
#include "backtrack/cp/conditions.hpp"
#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/questions/value_counts.hpp"

namespace backtrack {

/// The number of solutions with each value that occurs, found without listing them. One for which
/// the expression is undefined is left out. Cut short, each count is a lower bound.
template <std::convertible_to<cp::expression> Expression>
result<std::map<std::int64_t, big_count>> count_by(const cp::model& m, const Expression& group,
                                                   const options& settings = {}) {
  const cp::detail::formula_ptr f = cp::expression{group}.formula();
  if (f->has_helper) cp::detail::refuse("the expression of count_by can't depend on a helper");
  if (std::max(-f->min, f->max) > cp::detail::largest_moderate)
    cp::detail::refuse("the expression of count_by must stay within 2^60 of zero");
  cp::model extended = m;
  const cp::variable value = extended.variable(f->min, f->max);
  extended.require(value == cp::expression{f});
  auto counted =
      detail::count_values(extended, cp::detail::id_of(*value.formula()), settings, "count_by");
  return {std::move(counted.value.counts.back()), counted.why, counted.stats};
}

}  // namespace backtrack
