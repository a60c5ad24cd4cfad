// Which propagators a constraint gets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/propagators/all_different.hpp"
#include "backtrack/detail/cp/propagators/equal.hpp"
#include "backtrack/detail/cp/propagators/linear.hpp"
#include "backtrack/detail/cp/propagators/matching.hpp"
#include "backtrack/detail/cp/propagators/small_all_different.hpp"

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
  if (x.size() == 2) return std::make_unique<equal>(s, x[0], -x[1]);
  if (x.size() == 3) return std::make_unique<sum_of_three>(s, x[0], x[1], x[2]);
  if (sum.is_moderate(s)) return std::make_unique<linear_equal<integer>>(s, sum);
  return std::make_unique<linear_equal<int128>>(s, sum);
}

/// Counting values pays where there are few to spare, and matching where the list is long too.
inline std::vector<propagator_ptr> make_all_different(store& s, const views& items) {
  std::vector<propagator_ptr> made;
  if (items.size() < 2) return made;
  const int128 values = range_of(s, items).max - range_of(s, items).min + 1;
  const bool counts = are_moderate(s, items) && 2 * values < 3 * int128{items.size()};
  const bool is_short = are_moderate(s, items) && items.size() <= 64;
  if (!is_short || values > 64 || std::ranges::any_of(items, &view::negated)) {
    made.push_back(std::make_unique<all_different>(s, items));
    if (counts) made.push_back(std::make_unique<hidden_singles>(s, items));
  } else if (counts) {
    made.push_back(std::make_unique<small_all_different<true>>(s, items));
  } else {
    made.push_back(std::make_unique<small_all_different<false>>(s, items));
  }
  if (is_short && items.size() > 2) {
    const bool always = counts && values <= 64 && items.size() >= 16;
    made.push_back(
        std::make_unique<matching>(s, items, always ? priority::costly : priority::optional));
  }
  return made;
}

}  // namespace backtrack::cp::detail
