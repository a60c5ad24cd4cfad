// A sum with small numbers, as the solver and its searches see it.
#pragma once

#include <algorithm>
#include <vector>

#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

/// A positive weight times a variable or its negative.
struct weighted_term {
  integer weight;
  variable_id id;
  bool negated;

  static weighted_term of(integer coefficient, variable_id id) {
    return {coefficient < 0 ? -coefficient : coefficient, id, coefficient < 0};
  }

  bool operator==(const weighted_term&) const = default;
  view item() const { return {id, negated}; }
  integer coefficient() const { return negated ? -weight : weight; }
};

/// The terms add up to at most the limit; or in an equation, to just that.
struct linear_row {
  std::vector<weighted_term> terms{};  ///< of different variables
  integer limit = 0;

  bool operator==(const linear_row&) const = default;

  /// Whether no part of it can come near overflowing.
  bool is_moderate(const domain_source auto& s) const {
    int128 total = magnitude(limit);
    for (auto each = terms.begin(); each != terms.end() && total <= largest_moderate; ++each)
      total += int128{each->weight} * std::max({-s[each->id].min, s[each->id].max, integer{1}});
    return total <= largest_moderate;
  }

  /// Of the sum.
  hull range(const domain_source auto& s) const {
    hull made{0, 0};
    for (const weighted_term& each : terms) {
      made.min += int128{each.weight} * each.item().min(s);
      made.max += int128{each.weight} * each.item().max(s);
    }
    return made;
  }

  /// That the sum is at least `gap` above the limit.
  linear_row reversed(integer gap = 0) const {
    linear_row made{terms, -limit - gap};
    for (weighted_term& each : made.terms) each.negated = !each.negated;
    return made;
  }
};

}  // namespace backtrack::cp::detail
