// What the searches for solutions on one thread are asked, and what they have found between them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/detail/cp/plain_tree/path_finder.hpp"
#include "backtrack/detail/cp/searches/model_cache.hpp"
#include "backtrack/detail/cp/searches/scheduler.hpp"

namespace backtrack::cp::detail {

class linear_bound;

struct solution_request {
  integer sign = 0;    ///< the objective times this is to be made less; 0 if any solution will do
  bool lists = false;  ///< each solution is wanted, once
  std::uint64_t seed = 0;
  bool needs_paths = false;  ///< in the plain tree
  bool is_first_thread = true;
  bool is_beside_walker = false;  ///< so it needs all paths, and gives way when memory is short
  bool shares_clauses = false;    ///< with the other threads
};

using clause_list = std::vector<std::vector<fact>>;

struct solution_pool {
  /// What is to be made less.
  view signed_cost(const view& objective) const { return asked.sign < 0 ? -objective : objective; }

  /// For a new solution, or a better one.
  void add(const solution_ptr& made, const path* known_path = nullptr) {
    asked.sign == 0 ? found.push_back(made) : must_beat(made->cost, made);
    where = known_path != nullptr ? std::optional{*known_path} : std::nullopt;
  }

  /// For a better cost, with its solution if there is one.
  void must_beat(integer cost, const solution_ptr& best) {
    if (best) found = {best};
    where.reset();
    to_beat = asked.sign * std::max(cost, -largest);
  }

  void raise_bound(integer least) { bound = std::max(bound.value_or(least), least); }
  /// Whether the bound has reached the best cost.
  bool is_settled() const { return to_beat && bound && *bound >= *to_beat; }

  /// Of the last solution. One that is not the answer gets an empty path where paths have had more
  /// than their share of the effort. It may throw `search_halted`.
  path find_path(bool is_answer) {
    if (where || !asked.needs_paths) return where.value_or(path{});
    const std::uint64_t allowed =
        is_answer ? UINT64_MAX : 20'000'000 + effort / (asked.is_beside_walker ? 8 : 32);
    next_path_effort = effort + 1'000'000;
    if (!finder && model_bytes > allowed) return {};
    if (!finder) finder.emplace(cache.root_of(written, limits), limits);
    where = finder->path_to(*found.back(), allowed);
    return where.value_or(path{});
  }

  /// Whether paths have earned another try.
  bool is_path_due() const { return asked.needs_paths && !where && effort >= next_path_effort; }

  /// For the solutions to keep.
  const std::shared_ptr<const specification>& kept_model() {
    if (!kept) kept = std::make_shared<const specification>(written);
    return kept;
  }

  const specification& written;
  model_cache& cache;
  shared_limits& limits;
  solution_request asked;

  std::vector<solution_ptr> found{};  ///< all, or the best
  std::optional<path> where{};        ///< of the last of those, once it is known
  std::optional<path_finder> finder{};
  std::uint64_t next_path_effort = 0;
  std::shared_ptr<const specification> kept{};

  // Times the sign.
  std::optional<integer> to_beat{};
  std::optional<integer> bound{};  ///< no solution that beats `to_beat` has less

  /// From the root of the linear relaxation, once that is solved.
  struct relaxation {
    std::shared_ptr<const linear_bound> bound;
    std::vector<integer> values;  ///< by variable: targets
    integer least = 0;            ///< the cost that it has proved
    integer trivial = 0;          ///< and that propagation has
  };
  relaxation relaxed{};

  /// The part of the gap above what propagation has proved that the relaxation has closed.
  double tightness() const {
    if (!relaxed.bound || !to_beat || *to_beat <= relaxed.least) return 0;
    return static_cast<double>(int128{relaxed.least} - relaxed.trivial) /
           static_cast<double>(int128{*to_beat} - relaxed.trivial);
  }

  std::uint64_t effort = 0;  ///< of all the searches that learn

  // Of the main one among those.
  std::size_t model_bytes = 0;  ///< 0 until it has started
  double main_clock = 0;
  bool learns_little = false;
  std::array<variable_id, 64> blamed{};  ///< by its latest conflicts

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
