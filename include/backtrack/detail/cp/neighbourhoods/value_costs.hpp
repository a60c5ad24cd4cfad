// What a value of a variable adds to the cost by itself, and how much room it takes.
#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/detail/cp/relaxation/objective_terms.hpp"

namespace backtrack::cp::detail {

class value_costs {
 public:
  value_costs(const compiled_model& model, const view& cost)
      : terms{objective_terms{model, cost}.sum.terms},
        slopes_(model.start.variables()),
        lookups_(slopes_.size()),
        burdens_(slopes_.size()) {
    for (const weighted_term& each : terms) slopes_[each.id] = each.coefficient();
    for (const outline::lookup& each : model.parts.lookups) {
      if (slopes_[each.result.id] != 0) lookups_[each.index.id] = &each;
    }
    for (const conditional_row& row : model.rows) {
      if (row.condition != always || row.is_of_equation) continue;
      for (const weighted_term& each : row.row.terms)
        burdens_[each.id] = clamped(int128{burdens_[each.id]} + each.coefficient());
    }
  }

  /// Whether it is a term of the cost, or the index of one.
  bool has_cost(variable_id id) const { return slopes_[id] != 0 || lookups_[id] != nullptr; }

  integer slope_of(variable_id id) const { return slopes_[id]; }

  int128 cost_of(variable_id id, integer value) const {
    const outline::lookup* const own = lookups_[id];
    if (own == nullptr) return int128{slopes_[id]} * value;
    const auto place = static_cast<std::size_t>(own->index.of(value));
    return place < own->numbers.size() ? int128{slopes_[own->result.id]} * own->numbers[place] : 0;
  }

  /// The lowest of the cheapest.
  integer cheapest(const store& s, variable_id id) const {
    integer best = slopes_[id] < 0 ? s[id].max : s[id].min;
    if (lookups_[id] == nullptr || s.is_wide(id)) return best;
    value_cursor values{s, {id}};
    for (integer value = 0; values.next(s, {id}, value);)
      best = cost_of(id, value) < cost_of(id, best) ? value : best;
    return best;
  }

  /// The sum of its coefficients in all inequalities.
  integer burden_of(variable_id id) const { return burdens_[id]; }

  const std::vector<weighted_term> terms;  ///< of the cost

 private:
  // By variable.
  std::vector<integer> slopes_;
  std::vector<const outline::lookup*> lookups_;
  std::vector<integer> burdens_;
};

}  // namespace backtrack::cp::detail
