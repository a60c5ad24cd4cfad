// All that the user has said of a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <source_location>
#include <span>
#include <string>
#include <vector>
#include "backtrack/detail/cp/formulas/branching.hpp"
#include "backtrack/detail/cp/formulas/topological_order.hpp"
#include "backtrack/detail/cp/kernel/fact.hpp"
#include "backtrack/detail/support/stable_hash.hpp"

namespace backtrack::cp::detail {

/// Variable 0 of a store is the constant 0, and the user's come next. Each further one is
/// *auxiliary*: it stands for a part of an expression.
constexpr variable_id id_of(const formula& variable) {
  return static_cast<variable_id>(variable.index + 1);
}

/// Throws unless `variable` is among these, which are all those of a model.
inline void check_owner(const formulas& variables, const formula& variable) {
  if (variable.index >= variables.size() || variables[variable.index].get() != &variable)
    refuse("this variable belongs to another model");
}

/// A condition that is `wanted` true or false.
struct signed_condition {
  const formula* what;
  bool wanted = true;

  bool operator==(const signed_condition&) const = default;

  signed_condition without_negations() const {
    signed_condition rest = *this;
    while (rest.what->what == kind::negation) rest = {rest.what->operands[0].get(), !rest.wanted};
    return rest;
  }

  /// If it is a Boolean variable, or compares a variable with a number.
  BACKTRACK_INLINE std::optional<fact> as_fact() const {
    using enum relation;
    const auto [f, is_true] = without_negations();
    if (f->what == kind::variable) return fact{is_true ? above : at_most, id_of(*f), 0};
    if (f->what != kind::equal && f->what != kind::at_most) return std::nullopt;
    const bool is_reversed = f->operands[0]->what == kind::constant;
    const formula& x = *f->operands[is_reversed ? 1 : 0];
    const formula& number = *f->operands[is_reversed ? 0 : 1];
    if (x.what != kind::variable || number.what != kind::constant) return std::nullopt;
    const integer value = std::clamp(number.min, x.min - 1, x.max + 1);
    if (f->what == kind::equal) return fact{is_true ? equal : not_equal, id_of(x), value};
    return fact{is_true != is_reversed ? at_most : above, id_of(x), value - (is_reversed ? 1 : 0)};
  }
};

/// One call of `require`.
struct stated_requirement {
  formula_ptr condition;
  std::string name;
  std::source_location where;
};

/// One call of `branch_on`.
struct branching_rule {
  std::size_t end;  ///< of its variables, in `decided_first`
  next_variable variable;
  first_value value;
  std::uint64_t seed = 0;  ///< for `random_value`
};

struct specification {
  formulas variables;
  formulas domains;  ///< the conditions of `variable_among`
  std::vector<stated_requirement> requirements;
  formula_ptr objective;
  formulas decided_first;
  std::vector<branching_rule> rules;
  /// Variables that are not wide in the plain tree either. Only `fzn-backtrack` has any, since the
  /// trees of other models are released.
  std::set<variable_id> needing_holes;
  std::map<variable_id, integer> hints;  ///< only the solver reads them, and from no compiled model

  /// The requirements from here on are *clues*: facts that came after all else.
  std::size_t first_clue = 0;

  std::span<const stated_requirement> clues() const {
    return std::span{requirements}.subspan(first_clue);
  }

  /// Throws unless the model can take it.
  void check(const formula& root) const {
    const auto is_new = [](const formula& part) { return part.last_variable == nullptr; };
    for (const formula* part : topological_order{{&root}, is_new}) {
      const formula* last = part->what == kind::variable ? part : part->last_variable.load();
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

  /// The same for one that is a fact.
  void check_clue(const formula& root) const {
    const formula& f = *signed_condition{&root}.without_negations().what;
    if (f.what == kind::variable) check_owner(variables, f);
    for (const formula_ptr& operand : f.operands) {
      if (operand->what == kind::variable) check_owner(variables, *operand);
    }
  }

  bool calls_user() const {
    const auto calls = [](const stated_requirement& each) { return each.condition->calls_user; };
    return std::ranges::any_of(requirements, calls) || (objective && objective->calls_user);
  }

  /// What is left at its default adds nothing, so that stored checkpoints keep their identity.
  std::uint64_t hash() const {
    backtrack::detail::stable_hash all;
    all.add(variables.size());
    for (const formula_ptr& each : variables) all.add(each->hash);
    all.add(requirements.size());
    for (const stated_requirement& each : requirements) all.add(each.condition->hash);
    all.add(decided_first.size());
    for (const formula_ptr& each : decided_first) all.add(each->hash);
    for (const formula_ptr& variable : variables) {
      all.add(static_cast<word>(variable->min));
      all.add(static_cast<word>(variable->max));
      if (variable->has_helper) all.add_text("helper");
    }
    if (objective) all.add(objective->hash);
    for (const formula_ptr& each : domains) all.add(each->hash);
    for (std::size_t begin = 0; const auto& [end, variable, value, seed] : rules) {
      if (variable != in_order || value != lowest) {
        for (const word part :
             {word{begin}, word{end}, static_cast<word>(variable), static_cast<word>(value)})
          all.add(part);
      }
      if (value == random_value) all.add(seed);
      begin = end;
    }
    return all.value();
  }
};

/// In rising order. It throws, in the name of that `call`, unless `x` is a variable of the model,
/// is no helper, and has no more than 65,536 values.
BACKTRACK_CP_COMPILED std::vector<integer> declared_values(const specification& written,
                                                           const formula& x,
                                                           const std::string& call);

inline std::vector<fact> clues_of(const specification& written) {
  std::vector<fact> all;
  for (const stated_requirement& each : written.clues())
    all.push_back(*signed_condition{each.condition.get()}.as_fact());
  return all;
}

}  // namespace backtrack::cp::detail
