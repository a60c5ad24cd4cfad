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
class turn_queue;

struct solution_request {
  integer sign = 0;    ///< the objective times this is to be made less; 0 if any solution will do
  bool lists = false;  ///< each solution is wanted, once
  std::uint64_t seed = 0;
  bool needs_paths = false;       ///< in the plain tree
  bool is_beside_walker = false;  ///< so it needs all paths, and gives way when memory is short
  bool is_eager = false;          ///< for the tests: side searches start and give up soon

  std::size_t thread = 0;             ///< or rank, among those that search, each in its own way
  turn_queue* for_helpers = nullptr;  ///< if other threads take turns of the side searches
};

using clause_list = std::vector<std::vector<fact>>;

/// From the root of the linear relaxation, once that is solved.
struct relaxation {
  std::shared_ptr<const linear_bound> bound;
  std::shared_ptr<const std::vector<integer>> values;  ///< by variable: targets
  integer least = 0;                                   ///< the cost that it has proved
  integer trivial = 0;                                 ///< and that propagation has
};

/// What a side search is told at the start of its turn.
struct findings {
  std::vector<solution_ptr> found;     ///< all, or the best
  bool is_from_neighbourhood = false;  ///< the best

  // Times the sign.
  std::optional<integer> to_beat;
  std::optional<integer> bound;  ///< no solution that beats `to_beat` has less
  relaxation relaxed;

  double calm = 0;  ///< the part of the latest rounds that have found no better solution

  // Of the main search.
  std::size_t model_bytes = 0;  ///< 0 until it has started
  double main_clock = 0;
  std::array<variable_id, 64> blamed{};  ///< by its latest conflicts
};

struct solution_pool {
  /// What is to be made less.
  view signed_cost(const view& objective) const { return asked.sign < 0 ? -objective : objective; }

  /// For a new solution, or a better one.
  void add(const solution_ptr& made, const path* known_path = nullptr) {
    asked.sign == 0 ? known.found.push_back(made) : must_beat(made->cost, made);
    where = known_path != nullptr ? std::optional{*known_path} : std::nullopt;
  }

  /// For a better cost, with its solution if there is one.
  void must_beat(integer cost, const solution_ptr& best) {
    if (best) known.found = {best};
    known.is_from_neighbourhood = false;
    where.reset();
    known.to_beat = asked.sign * std::max(cost, -largest);
  }

  void raise_bound(integer least) { known.bound = std::max(known.bound.value_or(least), least); }
  /// Whether the bound has reached the best cost.
  bool is_settled() const { return known.to_beat && known.bound && *known.bound >= *known.to_beat; }

  /// What the first thread needs of the memory, since the call can't go on without that one.
  std::size_t reserve() const { return asked.thread > 0 ? limits.memory_limit() / 2 : 0; }

  /// Of the last solution. One that is not the answer gets an empty path where paths have had more
  /// than their share of the effort. It may throw `search_halted`, or with a `reserve` also
  /// `no_room`.
  path find_path(bool is_answer) {
    if (where || !asked.needs_paths) return where.value_or(path{});
    const std::uint64_t allowed =
        is_answer ? UINT64_MAX : 20'000'000 + effort / (asked.is_beside_walker ? 8 : 32);
    next_path_effort = effort + 1'000'000;
    if (!finder && known.model_bytes > allowed) return {};
    if (!finder) finder.emplace(cache.root_of(written, limits), limits, reserve());
    where = finder->path_to(*known.found.back(), allowed);
    return where.value_or(path{});
  }

  /// Whether paths have earned another try.
  bool is_path_due() const { return asked.needs_paths && !where && effort >= next_path_effort; }

  /// For the solutions to keep.
  const std::shared_ptr<const specification>& kept_model() {
    if (!kept) kept = std::make_shared<const specification>(written);
    return kept;
  }

  /// The part of the gap above what propagation has proved that the relaxation has closed.
  double tightness() const {
    const relaxation& relaxed = known.relaxed;
    if (!relaxed.bound || !known.to_beat || *known.to_beat <= relaxed.least) return 0;
    return static_cast<double>(int128{relaxed.least} - relaxed.trivial) /
           static_cast<double>(int128{*known.to_beat} - relaxed.trivial);
  }

  /// A time on the main search's clock, in the effort of a depth-first search beside it. Where
  /// learning gains little, that has nearly all of the first tenth of a second or so. Otherwise it
  /// has one part in 32.
  double effort_at(double clock) const {
    if (asked.is_eager) return clock;
    return 1'000'000 + (learns_little ? std::min(32 * clock, 40'000'000 + clock / 8) : clock / 32);
  }

  const specification& written;
  model_cache& cache;
  shared_limits& limits;
  solution_request asked;

  findings known{};
  std::optional<path> where{};  ///< of the last solution, once it is known
  std::optional<path_finder> finder{};
  std::uint64_t next_path_effort = 0;
  std::shared_ptr<const specification> kept{};

  std::uint64_t effort = 0;           ///< of all the searches that learn
  std::uint64_t nodes_elsewhere = 0;  ///< that no event has counted
  bool learns_little = false;         ///< of the main search

  std::size_t threads = 1;  ///< that search so far
  // Short clauses, which hold for all solutions that beat `to_beat`.
  clause_list for_other_threads{};
  clause_list from_other_threads{};
};

/// A variable's values, in rising order, and whether a solution has each.
struct candidate_values {
  enum verdict : std::uint8_t { unknown, possible, impossible };

  variable_id id;
  std::vector<integer> values;
  std::vector<verdict> verdicts = std::vector(values.size(), unknown);
};

// Their arguments must outlive them. They may throw `search_halted`.

BACKTRACK_CP_COMPILED scheduler make_solution_searches(solution_pool& pool);
/// It finds no solutions, but keeps in `core` the numbers of some requirements that can't hold
/// together. Those are minimal once it has finished.
BACKTRACK_CP_COMPILED scheduler make_core_search(const solution_pool& pool,
                                                 std::vector<std::size_t>& core);
/// It keeps no solutions, but gives those verdicts. Without a solution it takes all values away.
BACKTRACK_CP_COMPILED scheduler make_value_search(solution_pool& pool,
                                                  std::vector<candidate_values>& wanted);

}  // namespace backtrack::cp::detail
