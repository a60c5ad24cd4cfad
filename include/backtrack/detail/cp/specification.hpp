// All that the user has said of a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/cp/make_formula.hpp"

namespace backtrack::cp::detail {

/// Throws unless `variable` is among these, which are all those of a model.
inline void check_owner(const formulas& variables, const formula& variable) {
  if (variable.index >= variables.size() || variables[variable.index].get() != &variable)
    refuse("this variable belongs to another model");
}

struct specification {
  formulas variables;
  formulas requirements;
  formula_ptr objective;
  formulas decided_first;

  /// Throws unless the model can take it.
  void check(const formula& root) const {
    const auto is_new = [](const formula& part) { return part.last_variable == nullptr; };
    for (const formula* part : topological_order{{&root}, is_new}) {
      const formula* last = part->what == operation::variable ? part : part->last_variable.load();
      for (std::size_t i = 0; is_new(*part) && i < part->operands.size(); ++i) {
        const formula* const below = part->operands[i]->last_variable;
        if (last == nullptr || (below != nullptr && below->index > last->index)) last = below;
      }
      if (last != nullptr) check_owner(variables, *last);
      part->last_variable = last;
    }
    if (root.may_overflow)
      refuse("this expression could overflow 64 bits; give its variables narrower ranges");
  }

  bool calls_user() const {
    return std::ranges::any_of(requirements, &formula::calls_user) ||
           (objective && objective->calls_user);
  }

  std::uint64_t hash() const {
    backtrack::detail::stable_hash all;
    for (const formulas* list : {&variables, &requirements, &decided_first}) {
      all.add(list->size());
      for (const formula_ptr& each : *list) all.add(each->hash);
    }
    for (const formula_ptr& variable : variables) {
      all.add(static_cast<word>(variable->min));
      all.add(static_cast<word>(variable->max));
    }
    if (objective) all.add(objective->hash);
    return all.value();
  }
};

}  // namespace backtrack::cp::detail
