// What the searches for solutions on one thread are asked, and what they have found between them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/detail/cp/plain_tree/path_finder.hpp"
#include "backtrack/detail/cp/searches/model_cache.hpp"
#include "backtrack/detail/cp/searches/scheduler.hpp"

namespace backtrack::cp::detail {

struct solution_request {
  integer sign = 0;    ///< the objective times this is to be made less; 0 if any solution will do
  bool lists = false;  ///< each solution is wanted, once
  std::uint64_t seed = 0;
  bool needs_paths = false;  ///< in the plain tree
  bool is_first_thread = true;
  bool shares_clauses = false;  ///< with the other threads
};

using clause_list = std::vector<std::vector<fact>>;

struct solution_pool {
  /// What is to be made less.
  view signed_cost(const view& objective) const { return asked.sign < 0 ? -objective : objective; }

  /// For a new solution, or a better one. It may throw `search_halted`.
  void add(const solution_ptr& made, const path* known_path = nullptr) {
    if (asked.needs_paths && known_path == nullptr && !finder)
      finder.emplace(cache.root_of(written, limits), limits);
    if (asked.needs_paths) where = known_path != nullptr ? *known_path : finder->path_to(*made);
    asked.sign == 0 ? found.push_back(made) : must_beat(made->cost, made);
  }

  /// For a better cost, with its solution if there is one.
  void must_beat(integer cost, const solution_ptr& best) {
    if (best) found = {best};
    to_beat = asked.sign * std::max(cost, -largest);
  }

  const specification& written;
  model_cache& cache;
  shared_limits& limits;
  solution_request asked;

  std::vector<solution_ptr> found{};  ///< all, or the best
  path where{};                       ///< of the last of those
  std::optional<path_finder> finder{};

  // Times the sign.
  std::optional<integer> to_beat{};
  std::optional<integer> bound{};  ///< no solution that beats `to_beat` has less

  // Short clauses, which hold for all solutions that beat `to_beat`.
  clause_list for_other_threads{};
  clause_list from_other_threads{};
};

// Their arguments must outlive them. They may throw `search_halted`.

BACKTRACK_CP_COMPILED scheduler make_solution_searches(solution_pool& pool);
/// It finds no solutions, but keeps in `core` the numbers of some requirements that can't hold
/// together. Those are minimal once it has finished.
BACKTRACK_CP_COMPILED scheduler make_core_search(const solution_pool& pool,
                                                 std::vector<std::size_t>& core);

}  // namespace backtrack::cp::detail
