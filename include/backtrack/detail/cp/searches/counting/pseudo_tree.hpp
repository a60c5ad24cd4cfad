// The components that an order of the variables gives. Once a variable and its ancestors are
// decided, no constraint joins the subtrees of its children.
#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/counting/factor_graph.hpp"

namespace backtrack::cp::detail {

using variable_list = std::vector<variable_id>;

/// Its root is variable 0. The variables of each constraint lie on one path from there.
struct pseudo_tree {
  /// It puts the projected variables last, so that they have no others below them.
  pseudo_tree(const factor_graph& graph, const variable_list& wanted)
      : parents(graph.root.variables()), depths(parents.size()) {
    for (const bool are_projected : {false, true}) {
      for (const variable_id id : wanted) {
        if (graph.is_projected[id] == are_projected) order.push_back(id);
      }
    }
    variable_list later(graph.factors.size());  // by factor: one of its variables that comes later
    variable_list tops(parents.size());         // a disjoint-set forest of the subtrees so far
    std::iota(tops.begin(), tops.end(), 0);
    for (auto id = order.rbegin(); id != order.rend(); ++id) {
      for (const factor* each : graph.factors_of[*id]) {
        variable_id top = std::exchange(later.begin()[each - graph.factors.data()], *id);
        while (tops[top] != top) top = tops[top] = tops[tops[top]];
        if (top != 0 && top != *id) parents[top] = tops[top] = *id;
      }
    }
    for (const variable_id id : order) depths[id] = depths[parents[id]] + 1;
  }

  variable_list order;  ///< of the open variables, each after its parent
  variable_list parents;
  std::vector<std::uint32_t> depths;
};

}  // namespace backtrack::cp::detail
