// Tries orders of the variables, and keeps the one that promises the least work.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include "backtrack/detail/cp/counting/elimination_order.hpp"
#include "backtrack/detail/cp/counting/sweep_order.hpp"

namespace backtrack::cp::detail {

class order_search {
 public:
  explicit order_search(const factor_graph& graph) : graph_{graph}, links_{graph} {}

  /// What a try costs, in nodes.
  double cost_of_try() const { return static_cast<double>(links_.size) / 2; }

  /// Returns whether another try may pay.
  bool try_next() {
    if (const variable_list order = next_order(); order.size() == links_.open.size()) {
      pseudo_tree tree{graph_, order};
      if (const double cost = links_.cost_of(tree); !best || cost < best_cost_) {
        best = std::move(tree);
        best_cost_ = cost;
      }
    }
    ++tries_;
    return tries_ < most_tries && 8 * cost_of_try() * tries_ < best_cost_;
  }

  std::optional<pseudo_tree> best;

 private:
  static constexpr unsigned most_tries = 32;

  variable_list next_order() const {
    using enum sweep::ties;
    if (tries_ == 1) return elimination_order(links_, graph_.root);
    if (tries_ == 2) return links_.open;
    const sweep::ties rule = tries_ == 3       ? first_declared
                             : tries_ % 4 == 1 ? earliest_touched
                                               : latest_touched;
    return sweep{links_, graph_.root, rule, tries_}.order;
  }

  const factor_graph& graph_;
  link_graph links_;
  unsigned tries_ = 0;
  double best_cost_ = 0;
};

}  // namespace backtrack::cp::detail
