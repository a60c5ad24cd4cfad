// An undirected graph that has an item for each edge. The edge is chosen if that is not 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/graph/graph_machine.hpp"
#include "backtrack/detail/cp/formulas/formula.hpp"

namespace backtrack::cp::detail {

using edge_id = std::uint32_t;

/// It numbers anew the vertices that have an edge, in the same order.
struct edge_graph {
  struct arc {
    vertex_id to;
    edge_id edge;
  };

  /// `what` names the constraint in an error.
  edge_graph(const std::string& what, std::span<const std::pair<int, int>> edges) {
    std::vector<int> named;
    for (const auto& [a, b] : edges) {
      if (a == b || std::min(a, b) < 0)
        refuse(what + " has an edge from " + std::to_string(a) + " to " + std::to_string(b) +
               ", but needs two different vertices, counted from 0");
      named.insert(named.end(), {a, b});
    }
    std::ranges::sort(named);
    named.erase(std::unique(named.begin(), named.end()), named.end());
    skips_a_vertex = !named.empty() && named.back() >= std::ssize(named);
    const auto number_of = [&](int name) {
      return static_cast<vertex_id>(std::ranges::lower_bound(named, name) - named.begin());
    };
    arcs.resize(named.size());
    for (edge_id edge = 0; edge < edges.size(); ++edge) {
      const auto [a, b] = ends.emplace_back(
          std::array{number_of(edges[edge].first), number_of(edges[edge].second)});
      arcs[a].push_back({b, edge});
      arcs[b].push_back({a, edge});
    }
  }

  std::size_t vertices() const { return arcs.size(); }

  views items_at(vertex_id vertex, const views& items) const {
    views own;
    for (const arc& each : arcs[vertex]) own.push_back(items[each.edge]);
    return own;
  }

  /// For a hash.
  std::vector<integer> numbers() const {
    std::vector<integer> all{skips_a_vertex ? 1 : 0};
    for (const auto& [a, b] : ends) all.insert(all.end(), {a, b});
    return all;
  }

  std::vector<std::array<vertex_id, 2>> ends;  ///< by edge
  std::vector<std::vector<arc>> arcs;          ///< by vertex
  bool skips_a_vertex = false;                 ///< one below the highest had no edge
};

/// A union-find over the vertices.
class disjoint_sets {
 public:
  explicit disjoint_sets(std::span<vertex_id> room) : parents_{room} {
    std::iota(room.begin(), room.end(), 0);
  }

  vertex_id find(vertex_id x) const {
    while (parents_[x] != x) x = parents_[x] = parents_[parents_[x]];
    return x;
  }

  /// Returns false if they were in one set.
  bool unite(const std::array<vertex_id, 2>& both) const {
    const auto [low, high] = std::minmax({find(both[0]), find(both[1])});
    parents_[high] = low;
    return low != high;
  }

  bool joins(const std::array<vertex_id, 2>& both) const { return find(both[0]) == find(both[1]); }

 private:
  std::span<vertex_id> parents_;
};

/// Its `Machine` reads the edges that may be chosen.
template <std::derived_from<graph_machine> Machine>
class edge_residual final : public machine_residual {
 public:
  edge_residual(views items, const edge_graph& graph)
      : machine_residual{std::move(items)}, graph_{graph} {}

  std::vector<link> links(const store& /*root*/) const override {
    std::vector<link> all;
    all.reserve(graph_.vertices());
    for (vertex_id vertex = 0; vertex < graph_.vertices(); ++vertex)
      all.push_back({graph_.items_at(vertex, items_), information_in(3)});
    return all;
  }

  bool spares_propagation() const override { return true; }

  machine_ptr make_machine(const store& root, std::span<const variable_id> order) const override {
    vertex_lists touched(items_.size());
    for (edge_id edge = 0; edge < items_.size(); ++edge) {
      if (!is_zero(root, items_[edge]))
        touched[edge] = {graph_.ends[edge][0], graph_.ends[edge][1]};
    }
    return make_graph_machine<Machine>(
        root, items_, reading_order{order, items_, touched, graph_.vertices()}, touched, graph_);
  }

 private:
  const edge_graph& graph_;
};

}  // namespace backtrack::cp::detail
