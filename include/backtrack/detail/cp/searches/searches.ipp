// Which searches take turns on a thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "backtrack/detail/cp/searches/advisor.ipp"
#include "backtrack/detail/cp/searches/bounding_search.hpp"
#include "backtrack/detail/cp/searches/core_minimizer.hpp"
#include "backtrack/detail/cp/searches/core_search.hpp"
#include "backtrack/detail/cp/searches/depth_first_search.hpp"
#include "backtrack/detail/cp/searches/enumerating_search.hpp"
#include "backtrack/detail/cp/searches/greedy_search.hpp"
#include "backtrack/detail/cp/searches/improving_search.hpp"
#include "backtrack/detail/cp/searches/neighbourhood_search.hpp"
#include "backtrack/detail/cp/searches/relaxation_search.hpp"
#include "backtrack/detail/cp/searches/side_rounds.hpp"
#include "backtrack/detail/cp/searches/value_search.hpp"

namespace backtrack::cp::detail {

inline std::unique_ptr<side_rounds> make_side_searches(solution_pool& pool) {
  auto made = std::make_unique<side_rounds>(pool);
  const bool optimizes = pool.asked.sign != 0;
  if (optimizes) made->add<neighbourhood_search>(&role::has_neighbourhoods);
  if (optimizes) made->add<neighbourhood_search>(&role::has_neighbourhoods, true);
  made->add<relaxation_search>(&role::has_relaxation);
  if (optimizes) made->add<bounding_search>(&role::has_relaxation);
  if (optimizes) made->add<core_search>(&role::has_cores);
  made->add<greedy_search>(&role::has_neighbourhoods);
  return made;
}

scheduler make_solution_searches(solution_pool& pool) {
  solution_request& asked = pool.asked;
  asked.needs_paths =
      asked.needs_paths && (asked.is_beside_walker ||
                            std::ranges::none_of(pool.written.variables, &formula::has_helper));
  const bool follows_rules = !pool.written.rules.empty() && !asked.lists && asked.thread == 0;
  scheduler made;
  const bool has_hints = !pool.written.hints.empty();
  made.can_give_up = asked.is_beside_walker || asked.thread > 0;
  const bool is_walked = (asked.is_beside_walker && asked.sign == 0) || asked.thread > 0;
  if (!has_hints && !is_walked &&
      (follows_rules || asked.lists || (asked.needs_paths && asked.sign == 0)))
    made.searches.push_back(std::make_unique<depth_first_search>(pool, follows_rules));
  if (asked.sign == 0) made.searches.push_back(std::make_unique<enumerating_search>(pool));
  if (asked.sign != 0) made.searches.push_back(std::make_unique<improving_search>(pool));
  if (!asked.lists) made.searches.push_back(make_side_searches(pool));
  return made;
}

scheduler make_core_search(const solution_pool& pool, std::vector<std::size_t>& core) {
  scheduler made;
  try {
    made.searches.push_back(std::make_unique<core_minimizer>(
        pool.cache.switched_clauses_of(pool.written, pool.limits), pool.limits, core));
  } catch (const no_room&) {
    pool.limits.run_out_of_memory();
  }
  return made;
}

scheduler make_value_search(solution_pool& pool, std::vector<candidate_values>& wanted) {
  scheduler made;
  made.searches.push_back(std::make_unique<value_search>(pool, wanted));
  return made;
}

}  // namespace backtrack::cp::detail
