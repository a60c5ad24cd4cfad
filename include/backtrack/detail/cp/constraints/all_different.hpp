// No two items are equal.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include "backtrack/detail/cp/constraints/all_different/matching.hpp"
#include "backtrack/detail/cp/constraints/all_different/small_all_different.hpp"
#include "backtrack/detail/cp/constraints/all_different/value_elimination.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

class all_different final : public constraint {
 public:
  all_different() : constraint{15} {}

  bool holds(std::span<integer> values) const override {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
  }

  propagator_ptr make_propagator(store& s, views items) const override {
    return std::make_unique<value_elimination>(s, std::move(items));
  }

  /// Counting values pays where there are few to spare, and matching where the list is long too.
  propagators enforce(store& s, const views& items) const override {
    propagators made;
    if (items.size() < 2) return made;
    const int128 values = range_of(s, items).max - range_of(s, items).min + 1;
    const bool counts = are_moderate(s, items) && 2 * values < 3 * int128{items.size()};
    const bool is_short = are_moderate(s, items) && items.size() <= 64;
    if (!is_short || values > 64 || std::ranges::any_of(items, &view::negated)) {
      made.push_back(std::make_unique<value_elimination>(s, items));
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
};

}  // namespace backtrack::cp::detail
