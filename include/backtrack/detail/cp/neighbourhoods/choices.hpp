// What a neighbourhood fixes or frees. A *choice* is a variable that doesn't follow from others, or
// a group of Booleans of which just one is 1.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/cp/relaxation/objective_terms.hpp"

namespace backtrack::cp::detail {

struct choices {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  /// If the model has branching rules, they name the variables.
  choices(const compiled_model& model, const store& root) : of(model.start.variables(), none) {
    const specification& written = model.written;
    std::vector<bool> is_free(model.start.variables());
    const auto is_open = [&](const formula_ptr& x) {
      return id_of(*x) != model.objective.id && !root[id_of(*x)].is_fixed();
    };
    const bool is_listed = std::ranges::count_if(written.decided_first, is_open) > 2;
    const formulas& candidates = is_listed ? written.decided_first : written.variables;
    for (const formula_ptr& x : candidates) is_free[id_of(*x)] = is_open(x);
    if (!is_listed) {
      for (const variable_id id : model.parts.defined) is_free[id] = false;
      for (const linear_row& each : model.parts.equations)
        is_free[defined_by(each, model.start)] = false;
    }
    std::vector<const linear_row*> group_of(is_free.size());
    for (const linear_row& each : model.parts.equations) {
      const auto is_new = [&](const weighted_term& term) {
        return root[term.id].is_fixed() || (is_free[term.id] && group_of[term.id] == nullptr);
      };
      if (!is_exactly_one(each, root) || !std::ranges::all_of(each.terms, is_new)) continue;
      for (const weighted_term& term : each.terms) group_of[term.id] = &each;
    }
    for (const formula_ptr& x : candidates) {
      const variable_id id = id_of(*x);
      if (!is_free[id] || of[id] != none) continue;
      std::vector<variable_id>& own = members.emplace_back(group_of[id] == nullptr ? 1 : 0, id);
      for (std::size_t i = 0; group_of[id] != nullptr && i < group_of[id]->terms.size(); ++i) {
        if (const variable_id each = group_of[id]->terms[i].id; is_free[each]) own.push_back(each);
      }
      for (const variable_id each : own) of[each] = static_cast<std::uint32_t>(members.size() - 1);
    }
  }

  std::size_t size() const { return members.size(); }

  std::vector<std::vector<variable_id>> members;  ///< in the order in which they were written
  std::vector<std::uint32_t> of;                  ///< by variable

 private:
  static bool is_exactly_one(const linear_row& equation, const store& root) {
    return std::ranges::all_of(equation.terms, [&](const weighted_term& each) {
      return each.coefficient() == equation.limit && each.weight == 1 && root[each.id].min >= 0 &&
             root[each.id].max <= 1;
    });
  }
};

}  // namespace backtrack::cp::detail
