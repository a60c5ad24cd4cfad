// Tries orders of the variables, and keeps the one that promises the least work.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include "backtrack/detail/cp/counting/cover_order.hpp"
#include "backtrack/detail/cp/counting/elimination_order.hpp"
#include "backtrack/detail/cp/counting/sweep_order.hpp"

namespace backtrack::cp::detail {

class order_search {
 public:
  explicit order_search(const factor_graph& graph) : graph_{graph}, links_{graph} {
    std::size_t covered = 0;
    std::size_t neighbours = 0;
    for (const variable_id id : links_.open) {
      const auto& own = graph.factors_of[id];
      const auto is_group = [](const factor* f) { return f->choice == choice_kind::exactly_one; };
      if (std::ranges::count_if(own, is_group) < 2) continue;
      ++covered;
      neighbours += (*std::ranges::find_if(own, is_group))->scope.size();
    }
    if (2 * covered > links_.open.size()) cover_tries_ = 2;
    // A sweep takes long on large groups, and scatters them.
    if (covered + covered / 8 >= links_.open.size() && neighbours > 8 * covered) sweep_tries_ = 0;
  }

  /// What a try costs, in nodes.
  double cost_of_try() const {
    return static_cast<double>(links_.size) / (tries_ < cover_tries_ ? 16 : 2);
  }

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
    // The first few differ most.
    const double gain_wanted = tries_ < cover_tries_ + 4 ? 8 : 1024;
    return tries_ < cover_tries_ + sweep_tries_ &&
           gain_wanted * cost_of_try() * tries_ < best_cost_;
  }

  /// Layers have to be compiled first, and gain nothing from components.
  bool suits_layers() const {
    return best_cost_ > 16 * static_cast<double>(links_.size) &&
           links_.cost_of(best->as_path()) < 16 * best_cost_;
  }

  std::optional<pseudo_tree> best;

 private:
  variable_list next_order() const {
    using enum sweep::ties;
    if (tries_ < cover_tries_) return cover_order{graph_, tries_ == 0}.order;
    const unsigned turn = tries_ - cover_tries_;
    if (turn == 1) return elimination_order(links_, graph_.root);
    if (turn == 2) return links_.open;
    const sweep::ties rule = turn == 3       ? first_declared
                             : turn % 4 == 1 ? earliest_touched
                                             : latest_touched;
    return sweep{links_, graph_.root, rule, turn}.order;
  }

  const factor_graph& graph_;
  link_graph links_;
  unsigned cover_tries_ = 0;
  unsigned sweep_tries_ = 32;
  unsigned tries_ = 0;
  double best_cost_ = 0;
};

}  // namespace backtrack::cp::detail
