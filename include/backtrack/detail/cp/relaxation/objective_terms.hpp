// The cost as a sum, with the variables that stand for partial sums taken apart.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/compiler/compiled_model.hpp"

namespace backtrack::cp::detail {

/// The variable that an equation seems to define: one with the weight 1 that varies more than any
/// other term, or the later of two. It is 0 if there is none.
inline variable_id defined_by(const linear_row& equation, const store& s) {
  const auto width = [&](const weighted_term& each) {
    return each.weight * (s[each.id].max - s[each.id].min);
  };
  const weighted_term& widest =
      *std::ranges::max_element(equation.terms, {}, [&](const weighted_term& each) {
        return std::tuple{width(each), each.weight == 1, each.id};
      });
  const auto rivals = std::ranges::count(equation.terms, width(widest), width);
  return widest.weight == 1 && (rivals == 1 || equation.terms.size() == 2) ? widest.id : 0;
}

struct objective_terms {
  /// It takes apart no more than leaves the sum moderate.
  objective_terms(const compiled_model& model, const view& cost)
      : sum{{{1, cost.id, cost.negated}}, -cost.offset} {
    const std::vector<linear_row>& equations = model.parts.equations;
    std::unordered_map<variable_id, std::size_t> definitions;
    for (std::size_t i = 0; i < equations.size(); ++i) {
      const auto own = std::ranges::find(equations[i].terms, cost.id, &weighted_term::id);
      const variable_id id = defined_by(equations[i], model.start);
      if (own != equations[i].terms.end() && own->weight == 1) definitions.try_emplace(cost.id, i);
      if (id != 0) definitions[id] = i;
    }
    for (int depth = 0; depth < 8; ++depth) {
      if (!expand(model, definitions)) break;
    }
    std::erase_if(sum.terms, [](const weighted_term& each) { return each.id == 0; });
  }

  linear_row sum;  ///< the cost is the sum of its terms, less its limit
  std::map<std::size_t, variable_id>
      used_equations;  ///< each with the variable that it has replaced

 private:
  bool expand(const compiled_model& model,
              const std::unordered_map<variable_id, std::size_t>& definitions) {
    std::map<variable_id, int128> coefficients;
    std::map<std::size_t, variable_id> used = used_equations;
    int128 limit = sum.limit;
    for (const weighted_term& term : sum.terms) {
      coefficients[term.id] += term.coefficient();
      const auto known = definitions.find(term.id);
      if (known == definitions.end() || term.weight > INT32_MAX ||
          !used.emplace(known->second, term.id).second)
        continue;
      const linear_row& equation = model.parts.equations[known->second];
      const int128 times =
          int128{-term.coefficient()} *
          std::ranges::find(equation.terms, term.id, &weighted_term::id)->coefficient();
      for (const weighted_term& each : equation.terms)
        coefficients[each.id] += times * each.coefficient();
      limit += times * equation.limit;
    }
    linear_row next{{}, clamped(limit)};
    for (const auto& [id, coefficient] : coefficients) {
      if (coefficient != 0) next.terms.push_back(weighted_term::of(clamped(coefficient), id));
    }
    if (used.size() == used_equations.size() || !next.is_moderate(model.start)) return false;
    sum = std::move(next);
    used_equations = std::move(used);
    return true;
  }
};

}  // namespace backtrack::cp::detail
