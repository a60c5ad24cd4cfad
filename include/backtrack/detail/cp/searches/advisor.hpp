// *Advice* lets a walker skip a subtree of the plain tree, once a solver has proved that it has no
// solution, or none that would replace the best. So the solutions, their order and the pieces stay
// the same.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/cp/plain_tree/solution.hpp"
#include "backtrack/detail/cp/searches/model_cache.hpp"
#include "backtrack/detail/engines/visitor.hpp"

namespace backtrack::cp::detail {

/// It belongs to one walker.
class advisor {
 public:
  /// The arguments must outlive it.
  BACKTRACK_CP_COMPILED advisor(const specification& written, model_cache& cache,
                                shared_limits& limits);
  BACKTRACK_CP_COMPILED ~advisor();

  /// How many steps the walker should take before it comes here again. None while the solver is
  /// busy.
  std::int64_t steps_until_due() const { return steps_until_due_; }
  void note_steps(std::int64_t steps) {
    steps_until_due_ -= std::min(steps, steps_until_due_);
    steps_under_limit_ += static_cast<std::uint64_t>(steps);
  }

  /// What a solution has to beat. The cost never gets worse.
  struct cost_limit {
    integer sign;  ///< the cost times this is to be made less
    integer cost;
    bool ties_win;

    bool operator==(const cost_limit&) const = default;
  };

  /// Returns whether it is new.
  bool limit_cost(const cost_limit& limit) {
    if (limit_ == limit) return false;
    if (!limit_ || limit_->cost != limit.cost) steps_under_limit_ = 0;
    limit_ = limit;
    return true;
  }
  void note_best(solution_ptr best) { best_ = std::move(best); }

  /// Works within the budget, and may `refute` a node on the way to where the walker stands.
  BACKTRACK_CP_COMPILED backtrack::detail::time_slice advise(search_state& here,
                                                             backtrack::detail::budget given);

  /// For a walker that starts on another piece.
  BACKTRACK_CP_COMPILED void forget_path();
  /// For good. Returns whether that has freed any memory.
  BACKTRACK_CP_COMPILED bool give_up();

  /// Of failures without a solution, before it first asks.
  static constexpr std::uint64_t first_patience = 512;

 private:
  class consultation;

  BACKTRACK_CP_COMPILED bool is_worth_a_solver(const search_state& here) const;

  const specification& written_;
  model_cache& cache_;
  shared_limits& limits_;
  std::unique_ptr<consultation> own_;  ///< made once the walker is stuck
  std::uint64_t longest_turn_;         ///< of the walker. With helpers, one step can take long
  std::int64_t steps_until_due_;
  bool has_given_up_ = false;

  std::optional<cost_limit> limit_;
  solution_ptr best_;  ///< until the solver has heard of it
  std::uint64_t steps_under_limit_ = 0;

  /// What the walker has done: its effort, and its failures since the last solution.
  struct tally {
    std::uint64_t effort = 0;
    std::uint64_t failures = 0;
  };
  tally in_earlier_pieces_;
  tally in_all_;
};

}  // namespace backtrack::cp::detail
