// The values that a model's variables have in its solutions.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/questions/value_counts.hpp"

namespace backtrack::cp {

/// For each variable of the list, in rising order, the values that it has in some solution. Cut
/// short, it also has those that are not yet ruled out.
template <std::same_as<model> Model = model>  // so that only a program that calls it compiles it
result<std::vector<std::vector<std::int64_t>>> possible_values(const std::type_identity_t<Model>& m,
                                                               const list& variables,
                                                               const options& settings = {}) {
  backtrack::detail::refuse_part_of_the_tree("possible_values", settings);
  if (settings.engine == engine::scalar) detail::refuse("possible_values takes no engine");
  std::vector<detail::candidate_values> wanted;
  for (const detail::formula_ptr& x : variables.formulas())
    wanted.push_back(
        {detail::id_of(*x), declared_values(detail::hooks::written(m), *x, "possible_values")});
  const auto ended = backtrack::detail::list_own_way(
      m, settings, "possible_values",
      [&](detail::solution_pool& pool) { return make_value_search(pool, wanted); });
  result<std::vector<std::vector<std::int64_t>>> made{{}, ended.why, ended.stats};
  for (const auto& [id, values, verdicts] : wanted) {
    std::vector<std::int64_t>& left = made.value.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (verdicts[i] != detail::candidate_values::impossible) left.push_back(values[i]);
    }
  }
  return made;
}

}  // namespace backtrack::cp
