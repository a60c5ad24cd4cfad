// The reverse of a minimum-degree elimination order, which suits graphs that are nearly trees.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/link_graph.hpp"

namespace backtrack::cp::detail {

/// It is empty if the graph is too dense for that. It may throw `search_halted`.
inline variable_list elimination_order(const link_graph& graph, const store& root) {
  constexpr std::size_t most_neighbours = 16;
  std::vector<std::set<variable_id>> neighbours(graph.edges_of.size());
  const auto join = [&](const variable_list& all) {
    throw_if_halted(root);
    for (const variable_id id : all) {
      neighbours[id].insert(all.begin(), all.end());
      neighbours[id].erase(id);
    }
  };
  for (const link_graph::edge& each : graph.edges) {
    if (each.ends.size() > most_neighbours) return {};
    join(each.ends);
  }
  std::set<std::pair<std::size_t, variable_id>> by_degree;
  for (const variable_id id : graph.open) by_degree.emplace(neighbours[id].size(), id);
  variable_list order;
  while (!by_degree.empty()) {
    const auto [degree, id] = by_degree.extract(by_degree.begin()).value();
    if (degree > most_neighbours) return {};
    order.push_back(id);
    const variable_list around{neighbours[id].begin(), neighbours[id].end()};
    for (const variable_id other : around) {
      by_degree.erase({neighbours[other].size(), other});
      neighbours[other].erase(id);
    }
    join(around);
    for (const variable_id other : around) by_degree.emplace(neighbours[other].size(), other);
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace backtrack::cp::detail
