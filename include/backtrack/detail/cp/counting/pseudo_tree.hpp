// The components that an order of the variables gives. Once a variable and its ancestors are
// decided, no constraint joins the subtrees of its children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/factor_graph.hpp"

namespace backtrack::cp::detail {

using variable_list = std::vector<variable_id>;

/// Its root is variable 0. The variables of each constraint lie on one path from there.
struct pseudo_tree {
  pseudo_tree(const factor_graph& graph, const variable_list& wanted)
      : order{adjusted(graph, wanted)}, parents(graph.root.variables()), depths(parents.size()) {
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

  /// The same order without components, as layers go through it.
  pseudo_tree as_path() const {
    pseudo_tree made = *this;
    for (variable_id last = 0; const variable_id id : order) {
      made.depths[id] = made.depths[last] + 1;
      made.parents[id] = std::exchange(last, id);
    }
    return made;
  }

  variable_list order;  ///< of the open variables, each after its parent
  variable_list parents;
  std::vector<std::uint32_t> depths;

 private:
  /// Projected variables go last, so that none that tells solutions apart is below them, and
  /// before those the one that is counted by. And an auxiliary variable with many values waits for
  /// its arguments, which spares trying those.
  static variable_list adjusted(const factor_graph& graph, const variable_list& wanted) {
    const auto waits = [&](const factor& f) { return graph.root.size(f.defines) > 16; };
    std::vector<std::size_t> missing(graph.root.variables(), 1);  // its own turn, and its arguments
    for (const factor& each : graph.factors) {
      if (waits(each)) missing[each.defines] = each.scope.size();
    }
    variable_list made;
    const auto note = [&](variable_id id) {
      if (--missing[id] == 0) made.push_back(id);
    };
    std::size_t done = 0;
    for (const int turn : {0, 1, 2}) {
      for (const variable_id id : wanted) {
        if ((graph.is_projected[id] ? 2 : id == graph.counted_by ? 1 : 0) == turn) note(id);
        for (; done < made.size(); ++done) {
          for (const factor* each : graph.factors_of[made[done]]) {
            if (waits(*each) && each->defines != made[done]) note(each->defines);
          }
        }
      }
    }
    return made;
  }
};

}  // namespace backtrack::cp::detail
