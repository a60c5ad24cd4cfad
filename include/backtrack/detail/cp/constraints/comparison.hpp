// Which propagator a comparison of a sum with 0 gets.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

#include "backtrack/detail/cp/constraints/equal.hpp"
#include "backtrack/detail/cp/constraints/linear.hpp"

namespace backtrack::cp::detail {

inline std::unique_ptr<testable> make_at_most_zero(const store& s, const linear_form& sum) {
  if (sum.is_moderate(s)) return std::make_unique<linear_at_most<integer>>(s, sum);
  return std::make_unique<linear_at_most<int128>>(s, sum);
}

inline std::unique_ptr<testable> make_not_zero(const store& s, const linear_form& sum,
                                               bool is_tested) {
  if (sum.is_moderate(s)) return std::make_unique<linear_not_equal<integer>>(s, sum, is_tested);
  return std::make_unique<linear_not_equal<int128>>(s, sum, is_tested);
}

inline propagator_ptr make_zero(const store& s, const linear_form& sum) {
  const views x = sum.as_views(s);
  if (x.size() == 2) return std::make_unique<equal>(s, sum, x[0], -x[1]);
  if (x.size() == 3) return std::make_unique<sum_of_three>(s, sum, x[0], x[1], x[2]);
  if (sum.is_moderate(s)) return std::make_unique<linear_equal<integer>>(s, sum);
  return std::make_unique<linear_equal<int128>>(s, sum);
}

}  // namespace backtrack::cp::detail
