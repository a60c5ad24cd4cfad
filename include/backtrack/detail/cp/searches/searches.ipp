// Which searches take turns on a thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

#include "backtrack/detail/cp/searches/core_minimizer.hpp"
#include "backtrack/detail/cp/searches/depth_first_search.hpp"
#include "backtrack/detail/cp/searches/enumerating_search.hpp"
#include "backtrack/detail/cp/searches/improving_search.hpp"

namespace backtrack::cp::detail {

scheduler make_solution_searches(solution_pool& pool) {
  solution_request& asked = pool.asked;
  asked.needs_paths =
      asked.needs_paths && std::ranges::none_of(pool.written.variables, &formula::has_helper);
  const bool follows_rules = !pool.written.rules.empty() && !asked.lists && asked.is_first_thread;
  scheduler made;
  if (follows_rules || asked.lists || (asked.needs_paths && asked.sign == 0))
    made.searches.push_back(std::make_unique<depth_first_search>(pool, follows_rules));
  if (asked.sign == 0) made.searches.push_back(std::make_unique<enumerating_search>(pool));
  if (asked.sign != 0) made.searches.push_back(std::make_unique<improving_search>(pool));
  return made;
}

scheduler make_core_search(const solution_pool& pool, std::vector<std::size_t>& core) {
  const auto compiled = std::make_shared<compiled_model>();
  compile_for_solver(pool.written, true, *compiled, pool.limits);
  scheduler made;
  made.searches.push_back(std::make_unique<core_minimizer>(
      std::make_shared<const clause_model>(compiled, pool.limits), pool.limits, core));
  return made;
}

}  // namespace backtrack::cp::detail
