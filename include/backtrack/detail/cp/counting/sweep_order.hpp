// An order that starts at one end of the graph, and always takes next the variable that widens the
// boundary least.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/link_graph.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

class sweep {
 public:
  /// Which of two equally good variables goes first.
  enum class ties { latest_touched, earliest_touched, first_declared };

  /// It may throw `search_halted`, by the limits that `root` heeds.
  sweep(const link_graph& graph, const store& root, ties rule, std::uint64_t seed)
      : graph_{graph},
        rule_{rule},
        random_{seed},
        variables_(graph.edges_of.size()),
        edges_(graph.edges.size()) {
    for (const variable_id id : graph.open) {
      variables_[id].widening = std::max<integer>(graph.information_of[id] - 64, 0) * scale;
      for (const std::size_t each : graph.edges_of[id]) variables_[id].widening += share_of(each);
    }
    variable_list starts = graph.open;  // those of a long link stay together
    std::ranges::sort(starts, {},
                      [&](variable_id id) { return std::pair{graph.long_edge_of[id], id}; });
    for (const variable_id start : starts) {
      if (variables_[start].is_placed) continue;
      offer(rule == ties::first_declared ? start : farthest_from(farthest_from(start)));
      while (!waiting_.empty()) {
        throw_if_halted(root);
        const auto [widening, rank, id] = waiting_.top();
        waiting_.pop();
        if (!variables_[id].is_placed && widening == variables_[id].widening) place(id);
      }
    }
  }

  variable_list order;

 private:
  static constexpr integer scale = 5040;

  struct variable_state {
    integer widening = 0;
    integer first_touched = 0;
    std::size_t last_visit = 0;
    bool is_placed = false;
  };

  struct edge_state {
    integer placed = 0;
    std::size_t last_visit = 0;
  };

  using candidate = std::tuple<integer, integer, variable_id>;  ///< its widening and its rank

  /// What an edge adds to the widening of its ends: the first opens it, and each other one helps to
  /// close it.
  integer share_of(std::size_t edge) const {
    const auto& [ends, information] = graph_.edges[edge];
    const integer left = std::ssize(ends) - edges_[edge].placed;
    return edges_[edge].placed == 0 ? information * scale
                                    : -information * scale / std::max<integer>(left, 1);
  }

  void offer(variable_id id) {
    variable_state& own = variables_[id];
    const integer now = (std::ssize(order) + 1) * 256 + static_cast<integer>(random_.next() % 256);
    if (own.first_touched == 0) own.first_touched = now;
    waiting_.emplace(own.widening,
                     rule_ == ties::latest_touched     ? -now
                     : rule_ == ties::earliest_touched ? own.first_touched
                                                       : 0,
                     id);
  }

  void place(variable_id id) {
    variables_[id].is_placed = true;
    order.push_back(id);
    for (const std::size_t each : graph_.edges_of[id]) {
      const integer before = share_of(each);
      ++edges_[each].placed;
      const integer change = share_of(each) - before;
      for (const variable_id other : graph_.edges[each].ends) {
        if (variables_[other].is_placed) continue;
        variables_[other].widening += change;
        offer(other);
      }
    }
  }

  /// By a breadth-first search. Among the farthest it takes one that widens least.
  variable_id farthest_from(variable_id start) {
    variables_[start].last_visit = ++visits_;
    variable_list level{start};
    for (variable_list next;; level = std::exchange(next, {})) {
      for (const variable_id id : level) visit_neighbours(id, next);
      if (next.empty()) break;
    }
    std::swap(level.front(), level[random_.next() % level.size()]);
    return *std::ranges::min_element(level, {},
                                     [this](variable_id id) { return variables_[id].widening; });
  }

  void visit_neighbours(variable_id id, variable_list& found) {
    for (const std::size_t each : graph_.edges_of[id]) {
      if (std::exchange(edges_[each].last_visit, visits_) == visits_) continue;
      for (const variable_id other : graph_.edges[each].ends) {
        if (std::exchange(variables_[other].last_visit, visits_) != visits_) found.push_back(other);
      }
    }
  }

  const link_graph& graph_;
  ties rule_;
  backtrack::detail::stable_rng random_;
  std::vector<variable_state> variables_;
  std::vector<edge_state> edges_;
  std::priority_queue<candidate, std::vector<candidate>, std::greater<>> waiting_;
  std::size_t visits_ = 0;
};

}  // namespace backtrack::cp::detail
