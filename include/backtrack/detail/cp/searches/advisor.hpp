// *Advice* lets a walker skip a subtree of the plain tree, once a solver has proved that it has no
// solution. So the solutions, their order and the pieces stay the same.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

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
  void note_steps(std::int64_t steps) { steps_until_due_ -= std::min(steps, steps_until_due_); }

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

  const specification& written_;
  model_cache& cache_;
  shared_limits& limits_;
  std::unique_ptr<consultation> own_;  ///< made once the walker is stuck
  std::uint64_t longest_turn_;         ///< of the walker. With helpers, one step can take long
  std::int64_t steps_until_due_;
  bool has_given_up_ = false;
};

}  // namespace backtrack::cp::detail
