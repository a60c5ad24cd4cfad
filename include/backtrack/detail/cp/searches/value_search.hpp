// Finds the values that some variables have in any solution. One solver asks for a run of values
// that no solution has shown yet, and steers the other variables to such values too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "backtrack/detail/cp/searches/learning_search.hpp"

namespace backtrack::cp::detail {

class value_search final : public learning_search {
 public:
  value_search(solution_pool& pool, std::span<candidate_values> wanted)
      : learning_search{pool}, wanted_{wanted}, unknown_(wanted.size()) {}

  event step() override {
    if (!solver_) make_solver(0, 0);
    const solver::event last = solver_->step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::satisfiable) return note_solution();
    if (last != solver::event::unsatisfiable) return event::work;
    if (solver_->core().empty()) {
      for (candidate_values& each : wanted_) each.values.clear();
      return event::finished;
    }
    candidate_values& own = wanted_[asked_];
    for (std::size_t i = unknown_[asked_]; i < end_of_run_; ++i) {
      own.verdicts[i] = candidate_values::impossible;
      if (!solver_->domains().is_wide(own.id))
        solver_->require({relation::not_equal, own.id, own.values[i]});
    }
    return ask_next();
  }

 private:
  event note_solution() {
    for (candidate_values& own : wanted_) {
      const auto place = std::ranges::lower_bound(own.values, solver_->domains()[own.id].min);
      own.verdicts.begin()[place - own.values.begin()] = candidate_values::possible;
    }
    return ask_next();
  }

  event ask_next() {
    std::vector<integer>& targets = solver_->heuristic().targets;
    targets.assign(pool_.written.variables.size() + 1, decision_heuristic::no_target);
    asked_ = wanted_.size();
    for (std::size_t i = wanted_.size(); i-- > 0;) {
      if (!find_unknown(wanted_[i], unknown_[i])) continue;
      targets[wanted_[i].id] = wanted_[i].values[unknown_[i]];
      asked_ = i;
    }
    if (asked_ == wanted_.size()) return event::finished;
    const auto& [id, values, verdicts] = wanted_[asked_];
    end_of_run_ = unknown_[asked_];
    const std::size_t end = std::min(values.size(), end_of_run_ + 1024);
    while (end_of_run_ < end && verdicts[end_of_run_] == candidate_values::unknown) ++end_of_run_;
    solver_->ask(
        {{relation::above, id, targets[id] - 1}, {relation::at_most, id, values[end_of_run_ - 1]}});
    return event::work;
  }

  /// Moves `place` on to a value that has no verdict, and that the root still has.
  bool find_unknown(candidate_values& own, std::size_t& place) const {
    for (; place < own.values.size(); ++place) {
      if (own.verdicts[place] != candidate_values::unknown) continue;
      if (solver_->root().contains(own.id, own.values[place])) return true;
      own.verdicts[place] = candidate_values::impossible;
    }
    return false;
  }

  std::span<candidate_values> wanted_;
  std::vector<std::size_t> unknown_;  ///< for each of those: all before this place have a verdict
  std::size_t asked_ = 0;             ///< the one that the query is about
  std::size_t end_of_run_ = 0;
};

}  // namespace backtrack::cp::detail
