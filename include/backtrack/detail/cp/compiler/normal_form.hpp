// The pass in front of all compilers. It takes a model's requirements apart into *conjuncts*:
// conditions that must all hold, none of which is a negation or a conjunction.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"

namespace backtrack::cp::detail {

struct conjunct {
  signed_condition said;
  /// The first that has it, or `no_requirement` for the listed values of a variable. That the
  /// objective is defined counts as one after the last.
  std::uint32_t requirement;
};

enum class requirements_taken {
  without_clues,
  all,
  each_apart  ///< all, and a conjunct comes again for each requirement that has it
};

/// The conjuncts in the order in which they were written, each once. It heeds the limits of `s`.
inline std::vector<conjunct> normal_form(const specification& written, requirements_taken taken,
                                         const store& s) {
  std::vector<conjunct> all;
  condition_set seen;
  std::vector<signed_condition> left;
  const auto add = [&](const formula& root, std::size_t requirement) {
    if (taken == requirements_taken::each_apart) seen = {};
    for (left.push_back({&root}); !left.empty(); throw_if_halted(s)) {
      const signed_condition next = left.back().without_negations();
      const auto [f, wanted] = next;
      left.pop_back();
      if (!seen.insert(next).second) continue;
      if (f->what != (wanted ? kind::conjunction : kind::disjunction)) {
        all.push_back({next, static_cast<std::uint32_t>(requirement)});
        continue;
      }
      for (std::size_t i = f->operands.size(); i-- > 0;)
        left.push_back({f->operands[i].get(), wanted});
    }
  };
  const std::size_t count = written.requirements.size();
  for (const formula_ptr& each : written.domains) add(*each, no_requirement);
  for (std::size_t i = 0;
       i < (taken == requirements_taken::without_clues ? written.first_clue : count); ++i)
    add(*written.requirements[i].condition, i);
  if (written.objective && written.objective->defined) add(*written.objective->defined, count);
  return all;
}

}  // namespace backtrack::cp::detail
