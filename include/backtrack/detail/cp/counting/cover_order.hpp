// An order for an exact cover. It takes one exactly-one group after another, each with the variables
// that it has left, so that those make up one choice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <vector>

#include "backtrack/detail/cp/counting/pseudo_tree.hpp"

namespace backtrack::cp::detail {

class cover_order {
 public:
  /// Which group is next, among those that have a variable in the order.
  enum class rule { opens_fewest, has_fewest, opened_first, declared_first };

  /// It may throw `search_halted`.
  cover_order(const factor_graph& graph, rule chosen)
      : graph_{graph}, is_placed_(graph.root.variables()), groups_(graph.factors.size()) {
    std::vector<const factor*> starts;
    for (const factor& each : graph.factors) {
      state_of(&each).left = each.scope.size();
      if (each.choice == choice_kind::exactly_one) starts.push_back(&each);
    }
    if (chosen != rule::declared_first)
      std::ranges::stable_sort(starts, {}, [](const factor* f) { return f->scope.size(); });
    for (const factor* start : starts) {
      for (place(*start); !open_.empty() && chosen != rule::declared_first;) {
        throw_if_halted(graph.root);
        const auto end = open_.begin() + std::min<std::ptrdiff_t>(std::ssize(open_), 64);
        place(**std::ranges::min_element(open_.begin(), end, {},
                                         [&](const factor* f) { return rank_of(*f, chosen); }));
      }
    }
    for (variable_id id = 0; id < is_placed_.size(); ++id) {
      if (graph.is_open(id) && !is_placed_[id]) order.push_back(id);
    }
  }

  variable_list order;

 private:
  struct group {
    std::size_t left = 0;  ///< variables
    bool is_opened = false;
    std::size_t last_visit = 0;
  };

  group& state_of(const factor* f) { return groups_.begin()[f - graph_.factors.data()]; }

  std::pair<std::size_t, std::size_t> rank_of(const factor& f, rule chosen) {
    if (chosen == rule::opened_first) return {};
    std::size_t opened = 0;
    ++visits_;
    for (std::size_t i = 0; i < f.scope.size() && chosen == rule::opens_fewest; ++i) {
      if (is_placed_[f.scope[i]]) continue;
      for (const factor* other : graph_.factors_of[f.scope[i]]) {
        group& own = state_of(other);
        opened += !own.is_opened && std::exchange(own.last_visit, visits_) != visits_ ? 1U : 0U;
      }
    }
    return {opened, state_of(&f).left};
  }

  void place(const factor& f) {
    if (state_of(&f).left == 0) return;
    for (const variable_id id : f.scope) {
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
  std::vector<bool> is_placed_;      ///< by variable
  std::vector<group> groups_;        ///< by factor
  std::vector<const factor*> open_;  ///< the groups that have variables on both sides
  std::size_t visits_ = 0;
};

}  // namespace backtrack::cp::detail
