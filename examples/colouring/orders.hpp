// Orders of a graph's vertices in which those of a large clique tend to come first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <vector>

#include "graph.hpp"

namespace colouring {

inline std::vector<vertex> most_neighbours_first(const graph& g) {
  std::vector<vertex> order(g.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](vertex v) { return g.degree(v); });
  return order;
}

/// The last vertex has the fewest neighbours, and so on for the graph without it.
inline std::vector<vertex> smallest_last(const graph& g) {
  std::vector<vertex> order = most_neighbours_first(g);
  std::vector<std::size_t> degree(g.size());
  for (const vertex v : order) degree[v] = g.degree(v);
  for (auto end = order.end(); end != order.begin(); --end) {
    std::iter_swap(
        std::ranges::min_element(order.begin(), end, {}, [&](vertex v) { return degree[v]; }),
        end - 1);
    for (const vertex other : g.neighbours(end[-1])) --degree[other];
  }
  return order;
}

}  // namespace colouring
