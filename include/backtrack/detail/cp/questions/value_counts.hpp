// The solutions of a model by the values of its variables, for `marginals` and `count_by`.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>

#include "backtrack/detail/cp/questions/counting_race.hpp"
#include "backtrack/detail/questions/reduce.hpp"

namespace backtrack::detail {

inline void refuse_part_of_the_tree(const std::string& call, const options& settings) {
  if (settings.depth_limit || settings.solution_limit || settings.shard.of != 1 ||
      !settings.checkpoint.file.empty())
    cp::detail::refuse(call + " takes no checkpoint, shard, depth_limit or solution_limit");
}

struct counts_by_value {
  big_count total;
  cp::detail::marginal_counts counts;
};

/// For the variable `only`, or if that is 0 for all but the helpers. Cut short, it has the counts
/// of what the walker has listed.
template <library_problem P>
result<counts_by_value> count_values(const P& p, cp::detail::variable_id only,
                                     const options& settings, const char* name) {
  using hooks = library_hooks<P>;
  using cp::detail::marginal_counts;
  refuse_part_of_the_tree(name, settings);
  const std::span all{hooks::written(p).variables};
  shared_limits* limits = nullptr;
  auto add = [&](marginal_counts& counts, const state_t<P>& solution) {
    for (const cp::detail::formula_ptr& x : only == 0 ? all : all.subspan(only - 1, 1)) {
      if (x->has_helper) continue;
      const auto [own, is_new] = counts[x->index].try_emplace(hooks::value_of(solution, *x));
      ++own->second;
      if (is_new && !limits->claim_memory(96)) limits->halt(outcome::memory_limit);
    }
  };
  auto merge = [](marginal_counts& counts, marginal_counts&& more) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      for (const auto& [value, count] : more[i]) counts[i][value] += count;
    }
  };
  const marginal_counts none(all.size());
  reduce_question asked{p, none, add, merge, settings, name};
  limits = &asked.limits;
  counting_race race{
      hooks::written(p), hooks::cache(p), asked, {.needs_marginals = true, .counted_by = only}};
  result<marginal_counts> listed =
      settings.engine == engine::scalar ? answer(asked) : answer(asked, race.driver());
  const result<big_count> total =
      race.best_count({listed.stats.solutions, listed.why, listed.stats});
  if (race.winner() != nullptr) listed.value = std::move(race.winner()->marginals);
  return {{total.value, std::move(listed.value)}, total.why, total.stats};
}

}  // namespace backtrack::detail
