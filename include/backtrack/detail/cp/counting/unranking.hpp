// Finds the solution that has a given rank, by going down where the counts of the branches say.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/component_counter.hpp"

namespace backtrack::cp::detail {

class unranking {
 public:
  unranking(counting_state& state, component_counter& counter) : state_{state}, counter_{counter} {}

  /// It takes back the last solution.
  void start(big_count rank) {
    for (; !taken_.empty(); taken_.pop_back()) state_.leave(taken_.back());
    waiting_.push_back({state_.root(), std::move(rank)});
  }

  /// If so, the state has its values.
  bool is_done() const { return waiting_.empty(); }

  /// It may throw `search_halted`.
  void step() {
    if (counter_.is_counting()) return counter_.step();
    task& own = waiting_.back();
    if (!is_in_branch_) {
      counts_.clear();
      is_asking_ = false;
      is_in_branch_ = state_.enter_next(own.loop);
      throw_if_halted(state_.domains());
      if (!is_in_branch_) return state_.leave(own.loop);
    }
    const std::span<const variable_id> components = state_.components(own.loop);
    if (own.loop.is_last && components.size() <= 1) return take_branch();
    if (std::exchange(is_asking_, false)) counts_.push_back(std::move(counter_.result().count));
    while (counts_.size() < components.size() && (counts_.empty() || !counts_.back().is_zero())) {
      counter_.start({components[counts_.size()], own.loop.is_truncated}, own.loop.is_half);
      is_asking_ = counter_.is_counting();
      if (is_asking_) return;
      counts_.push_back(std::move(counter_.result().count));
    }
    big_count product = counts_.empty() ? 1 : counts_[0];
    for (std::size_t i = 1; i < counts_.size(); ++i) product *= counts_[i];
    if (own.rank < product) return take_branch();
    own.rank -= product;
    state_.leave(own.loop);
    is_in_branch_ = false;
  }

 private:
  struct task {
    branches loop;
    big_count rank;  ///< among the solutions of the branches that are left
  };

  /// The rank's digits, with the counts as their bases, are the ranks in the components.
  void take_branch() {
    const branches& loop = taken_.emplace_back(waiting_.back().loop);
    big_count rank = std::move(waiting_.back().rank);
    waiting_.pop_back();
    is_in_branch_ = false;
    const std::span<const variable_id> components = state_.components(loop);
    for (std::size_t i = 0; i < components.size(); ++i) {
      task& next = waiting_.emplace_back(task{{components[i], loop.is_truncated}, {}});
      if (i + 1 < components.size()) {
        divide_qr(big_count{rank}, counts_[i], rank, next.rank);
      } else {
        next.rank.swap(rank);
      }
    }
  }

  counting_state& state_;
  component_counter& counter_;
  std::vector<task> waiting_;
  std::vector<branches> taken_;

  // Of the last task's present branch.
  bool is_in_branch_ = false;
  bool is_asking_ = false;  ///< the counter is at the next component
  std::vector<big_count> counts_;
};

}  // namespace backtrack::cp::detail
