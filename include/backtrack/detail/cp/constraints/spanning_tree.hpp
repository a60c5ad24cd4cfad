// The chosen edges form a tree through all the vertices.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/graph/edge_propagator.hpp"
#include "backtrack/detail/cp/constraints/graph/frontier_partition.hpp"

namespace backtrack::cp::detail {

/// It removes each edge that would close a cycle, and chooses each bridge of those that are left.
class tree_propagator final : public edge_propagator {
 public:
  tree_propagator(store& s, views items, const edge_graph& graph)
      : edge_propagator{s, std::move(items), graph} {
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const std::span<edge_use> uses = read(s, s);
    const disjoint_sets sets{parents_.in(s)};
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] == chosen && !sets.unite(graph_.ends[edge])) return false;
    }
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] != open || !sets.joins(graph_.ends[edge])) continue;
      uses[edge] = absent;
      if (!items_[edge].fix(s, 0)) return false;
    }
    std::size_t pieces = 0;
    return !graph_.skips_a_vertex &&
           search_bridges(
               s, [&](edge_id edge) { return uses[edge] != absent; }, [](vertex_id) { return 0; },
               [&](std::optional<edge_id> bridge, bool /*is_odd*/) {
                 return bridge ? items_[*bridge].remove(s, 0) : ++pieces == 1;
               });
  }

  bool explain(explanation& why) const override {
    const edge_uses uses = read(why, why.workspace());
    if (graph_.skips_a_vertex || !because_cycle(why, uses).empty()) return true;
    const labels near = components([&](edge_id edge) { return uses[edge] != absent; });
    if (near.empty() || std::ranges::max(near) == 0) return false;
    const vertex_id side = *tightest(why, near, [](vertex_id /*any*/) { return true; });
    const labels far = beyond(why, near, side, false);
    because_cut(why, far, *tightest(why, far, [&](vertex_id each) { return near[each] != side; }));
    return true;
  }
};

class tree_machine final : public graph_machine {
 public:
  tree_machine(const store& root, const views& items, const reading_order& order,
               const vertex_lists& touched, const edge_graph& graph)
      : graph_machine{root, items, order, touched, graph.vertices()} {
    const auto may_be_chosen = [&](const edge_graph::arc& x) { return !touched[x.edge].empty(); };
    reaches_all_ = !graph.skips_a_vertex && std::ranges::all_of(graph.arcs, [&](const auto& own) {
      return std::ranges::any_of(own, may_be_chosen);
    });
  }

  /// Only the very last vertex may finish a block.
  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const frontier_partition blocks{{state, state_bytes}};
    return reaches_all_ && read(place, value, [&](const step& edge, integer use) {
             const touch& a = edge.touches[0];
             const touch& b = edge.touches[1];
             blocks.enter(a.slot);
             blocks.enter(b.slot);
             return (use == 0 || blocks.join(a.slot, b.slot)) &&
                    (a.later > 0 || !blocks.leave(a.slot)) &&
                    (b.later > 0 || !blocks.leave(b.slot) || edge.is_last);
           });
  }

 private:
  bool reaches_all_;
};

class spanning_tree final : public constraint {
 public:
  explicit spanning_tree(edge_graph graph)
      : constraint{"spanning_tree"}, graph_{std::move(graph)} {}

  bool holds(std::span<integer> chosen) const override {
    std::vector<vertex_id> parents(graph_.vertices());
    const disjoint_sets sets{parents};
    std::size_t pieces = parents.size();
    for (edge_id edge = 0; edge < chosen.size(); ++edge) {
      if (chosen[edge] == 0) continue;
      if (!sets.unite(graph_.ends[edge])) return false;
      --pieces;
    }
    return pieces <= 1 && !graph_.skips_a_vertex;
  }

  propagator_ptr make_propagator(store& s, views chosen) const override {
    return std::make_unique<tree_propagator>(s, std::move(chosen), graph_);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<edge_residual<tree_machine>>(std::move(items), graph_);
  }

  std::uint64_t hash_of_data() const override { return hash_of(graph_.numbers()); }

 private:
  edge_graph graph_;
};

}  // namespace backtrack::cp::detail
