// How many of a model's solutions have each value of each variable.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>
#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/questions/counting_race.hpp"
#include "backtrack/detail/questions/reduce.hpp"

namespace backtrack::cp {

/// For each variable of a model, the solutions by its value.
class counts_by_variable {
 public:
  counts_by_variable() = default;
  counts_by_variable(detail::formulas variables, detail::marginal_counts counts)
      : variables_{std::move(variables)}, counts_{std::move(counts)} {
    counts_.resize(variables_.size());
  }

  /// It has no value that is in no solution. Throws std::invalid_argument for a helper, or for
  /// another model's variable.
  const std::map<std::int64_t, big_count>& operator[](const variable& x) const {
    detail::check_owner(variables_, *x.formula());
    if (x.formula()->has_helper) detail::refuse("marginals has no counts for a helper");
    return counts_[x.formula()->index];
  }

 private:
  detail::formulas variables_;
  detail::marginal_counts counts_;
};

struct value_counts {
  big_count total;  ///< of the solutions
  counts_by_variable counts;

  const std::map<std::int64_t, big_count>& operator[](const variable& x) const { return counts[x]; }
};

/// Divided by the total, a count is the probability of that value. Cut short, it is empty.
template <std::same_as<model> Model = model>  // so that only a program that calls it compiles it
result<value_counts> marginals(const std::type_identity_t<Model>& m, const options& settings = {}) {
  if (settings.depth_limit || settings.solution_limit || settings.shard.of != 1)
    detail::refuse("marginals takes no depth_limit, solution_limit or shard");
  const detail::formulas& variables = detail::hooks::written(m).variables;
  detail::shared_limits* limits = nullptr;
  auto add = [&](detail::marginal_counts& counts, const assignment& solution) {
    for (const detail::formula_ptr& x : variables) {
      if (x->has_helper) continue;
      const auto [own, is_new] =
          counts[x->index].try_emplace(detail::hooks::value_of(solution, *x));
      ++own->second;
      if (is_new && !limits->claim_memory(96)) limits->halt(outcome::memory_limit);
    }
  };
  auto merge = [](detail::marginal_counts& counts, detail::marginal_counts&& more) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      for (const auto& [value, count] : more[i]) counts[i][value] += count;
    }
  };
  const detail::marginal_counts none(variables.size());
  backtrack::detail::reduce_question asked{m, none, add, merge, settings, "marginals"};
  limits = &asked.limits;
  backtrack::detail::counting_race race{
      detail::hooks::written(m), detail::hooks::cache(m), asked, {.needs_marginals = true}};
  result<detail::marginal_counts> listed =
      settings.engine == engine::scalar ? answer(asked) : answer(asked, race.driver());
  const result<big_count> total =
      race.best_count({listed.stats.solutions, listed.why, listed.stats});
  if (!total.complete()) return {{0, {variables, {}}}, total.why, total.stats};
  if (race.winner() != nullptr) listed.value = std::move(race.winner()->marginals);
  return {{total.value, {variables, std::move(listed.value)}}, total.why, total.stats};
}

}  // namespace backtrack::cp
