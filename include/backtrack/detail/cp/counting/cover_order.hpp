// An order for an exact cover. It takes one exactly-one group after another, each with the
// variables that it has left, so that those make up one choice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/counting/pseudo_tree.hpp"

namespace backtrack::cp::detail {

class cover_order {
 public:
  /// It takes the groups as they were declared, or if it `is_greedy` always one that opens the
  /// fewest further factors. It may throw `search_halted`.
  cover_order(const factor_graph& graph, bool is_greedy)
      : graph_{graph}, is_placed_(graph.root.variables()), factors_(graph.factors.size()) {
    std::vector<std::pair<rank, const factor*>> starts;
    for (const factor& each : graph.factors) {
      throw_if_halted(graph.root);
      state_of(&each).left = each.scope.size();
      if (each.choice == choice_kind::exactly_one)
        starts.emplace_back(is_greedy ? rank_of(&each) : rank{}, &each);
    }
    std::ranges::sort(starts);
    for (const auto& [first_rank, start] : starts) {
      for (place(*start); is_greedy && !open_.empty();) place(*best_open());
    }
    for (variable_id id = 0; id < is_placed_.size(); ++id) {
      if (graph.is_open(id) && !is_placed_[id]) order.push_back(id);
    }
  }

  variable_list order;

 private:
  /// The factors that a group would open, and the variables that it has left.
  using rank = std::pair<std::size_t, std::size_t>;

  struct factor_state {
    std::size_t left = 0;
    bool is_opened = false;
    std::size_t last_visit = 0;
  };

  factor_state& state_of(const factor* f) { return factors_.begin()[f - graph_.factors.data()]; }

  rank rank_of(const factor* group) {
    std::size_t opened = 0;
    ++visits_;
    for (const variable_id id : group->scope) {
      if (is_placed_[id]) continue;
      for (const factor* other : graph_.factors_of[id]) {
        factor_state& own = state_of(other);
        opened += !own.is_opened && std::exchange(own.last_visit, visits_) != visits_ ? 1U : 0U;
      }
    }
    return {opened, state_of(group).left};
  }

  /// Among those that were opened first.
  const factor* best_open() {
    std::pair best{rank_of(open_[0]), open_[0]};
    for (std::size_t i = 1; i < std::min<std::size_t>(open_.size(), 64); ++i) {
      if (const rank own = rank_of(open_[i]); own < best.first) best = {own, open_[i]};
    }
    return best.second;
  }

  void place(const factor& group) {
    if (state_of(&group).left == 0) return;
    throw_if_halted(graph_.root);
    for (const variable_id id : group.scope) {
      if (is_placed_[id]) continue;
      is_placed_[id] = true;
      order.push_back(id);
      for (const factor* other : graph_.factors_of[id]) {
        --state_of(other).left;
        if (!std::exchange(state_of(other).is_opened, true) &&
            other->choice == choice_kind::exactly_one)
          open_.push_back(other);
      }
    }
    std::erase_if(open_, [this](const factor* each) { return state_of(each).left == 0; });
  }

  const factor_graph& graph_;
  std::vector<bool> is_placed_;  ///< by variable
  std::vector<factor_state> factors_;
  std::vector<const factor*> open_;  ///< the groups that have variables on both sides
  std::size_t visits_ = 0;
};

}  // namespace backtrack::cp::detail
