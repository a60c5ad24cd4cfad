// What the propagators on an `edge_graph` share: a search for bridges, and cycles and cuts as
// explanations.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/graph/edge_graph.hpp"
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

enum class edge_use : std::uint8_t { absent, chosen, open };

BACKTRACK_INLINE edge_use use_of(const domain_source auto& known, const view& x) {
  const domain& d = known[x.id];
  if (d.is_fixed()) return x.of(d.min) == 0 ? edge_use::absent : edge_use::chosen;
  return x.of(d.min) == 0 || x.contains(known, 0) ? edge_use::open : edge_use::chosen;
}

/// For an edge that is not open.
inline void because_use(explanation& why, const view& x) {
  x.contains(why, 0) ? why.because_bounds(x) : why.because_not(x, 0);
}

class edge_propagator : public propagator {
 protected:
  // g++ 12 crashes on `using enum` here.
  static constexpr edge_use absent = edge_use::absent;
  static constexpr edge_use chosen = edge_use::chosen;
  static constexpr edge_use open = edge_use::open;

  using edge_uses = std::span<const edge_use>;
  /// By vertex: one vertex of its component.
  using labels = std::vector<vertex_id>;

  edge_propagator(store& s, views items, const edge_graph& graph)
      : items_{std::move(items)},
        graph_{graph},
        parents_{reserve<vertex_id>(s, graph.vertices())},
        uses_{reserve<edge_use>(s, items_.size())},
        order_{reserve<vertex_id>(s, graph.vertices())},
        frames_{reserve<frame>(s, graph.vertices())} {
    subscribe(s, items_, event::any);
    rank = priority::costly;
    extra_effort = 12 * items_.size();
  }

  std::span<edge_use> read(const domain_source auto& known, const store& workspace) const {
    const std::span<edge_use> uses = uses_.in(workspace);
    std::ranges::transform(items_, uses.begin(), [&](const view& x) { return use_of(known, x); });
    return uses;
  }

  /// Goes depth first through each component of the edges that are `usable`. It gives `on_side`
  /// each bridge, and whether the vertices on its far side have an odd total `weight`; and then no
  /// edge, and the same for the whole component. It stops once that returns false.
  template <std::predicate<edge_id> Usable, std::invocable<vertex_id> Weight,
            std::predicate<std::optional<edge_id>, bool> OnSide>
  bool search_bridges(const store& s, Usable usable, Weight weight, OnSide on_side) const {
    const std::span<vertex_id> order = order_.in(s);
    std::ranges::fill(order, 0);
    frame* const bottom = frames_.in(s).data();
    vertex_id count = 0;
    const auto frame_for = [&](vertex_id vertex, edge_id from) {
      order[vertex] = ++count;
      return frame{graph_.arcs[vertex], vertex, from, count, weight(vertex) % 2 != 0};
    };
    for (vertex_id start = 0; start < order.size(); ++start) {
      if (order[start] != 0) continue;
      frame* top = bottom;
      for (*top = frame_for(start, ~edge_id{0}); top != bottom || !top->arcs.empty();) {
        if (top->arcs.empty()) {
          const frame& done = *top--;
          if (done.lowest > order[top->vertex] && !on_side(done.from, done.is_odd)) return false;
          top->lowest = std::min(top->lowest, done.lowest);
          top->is_odd = top->is_odd != done.is_odd;
          continue;
        }
        const auto [to, edge] = top->arcs.front();
        top->arcs = top->arcs.subspan(1);
        if (!usable(edge) || edge == top->from) continue;
        if (order[to] == 0) {
          *++top = frame_for(to, edge);
        } else {
          top->lowest = std::min(top->lowest, order[to]);
        }
      }
      if (!on_side(std::nullopt, top->is_odd)) return false;
    }
    return true;
  }

  template <std::predicate<edge_id> Usable>
  labels components(Usable usable) const {
    labels made(graph_.vertices());
    const disjoint_sets sets{made};
    for (edge_id edge = 0; edge < items_.size(); ++edge) {
      if (usable(edge)) sets.unite(graph_.ends[edge]);
    }
    for (vertex_id& each : made) each = made[each];  // a parent comes before its children
    return made;
  }

  /// If the chosen edges have a cycle, it gives those of one, and returns them.
  std::vector<edge_id> because_cycle(explanation& why, edge_uses uses) const {
    const disjoint_sets sets{parents_.in(why.workspace())};
    edge_id last = 0;
    while (last < uses.size() && (uses[last] != chosen || sets.unite(graph_.ends[last]))) ++last;
    if (last == uses.size()) return {};
    const auto [start, goal] = graph_.ends[last];
    std::vector<edge_graph::arc> back(graph_.vertices(), {start, last});
    for (std::vector left{start}; !left.empty();) {
      const vertex_id from = left.back();
      left.pop_back();
      for (const auto& [to, edge] : graph_.arcs[from]) {
        if (edge >= last || uses[edge] != chosen || edge == back[from].edge) continue;
        back[to] = {from, edge};
        left.push_back(to);
      }
    }
    std::vector cycle{last};
    for (vertex_id at = goal; at != start; at = back[at].to) cycle.push_back(back[at].edge);
    for (const edge_id edge : cycle) because_use(why, items_[edge]);
    return cycle;
  }

  /// Of the components that are `wanted`, the one whose boundary takes the fewest facts.
  template <std::predicate<vertex_id> Wanted>
  std::optional<vertex_id> tightest(const explanation& why, const labels& of, Wanted wanted) const {
    std::vector<std::size_t> facts(of.size());
    for (edge_id edge = 0; edge < items_.size(); ++edge) {
      const auto [a, b] = graph_.ends[edge];
      if (of[a] == of[b] || use_of(why.root, items_[edge]) != open) continue;
      ++facts[of[a]];
      ++facts[of[b]];
    }
    std::optional<vertex_id> best;
    for (vertex_id each = 0; each < of.size(); ++each) {
      if (of[each] == each && wanted(each) && (!best || facts[each] < facts[*best])) best = each;
    }
    return best;
  }

  /// The components that are left without one. They are also split where an edge is absent at the
  /// root, or with `splits_chosen` is chosen there, as that takes no fact.
  labels beyond(const explanation& why, const labels& of, vertex_id left_out,
                bool splits_chosen) const {
    return components([&](edge_id edge) {
      const edge_use at_root = use_of(why.root, items_[edge]);
      return of[graph_.ends[edge][0]] != left_out && of[graph_.ends[edge][1]] != left_out &&
             (at_root == open || (at_root == chosen && !splits_chosen));
    });
  }

  /// The edges that leave a component, none of which is open.
  void because_cut(explanation& why, const labels& of, vertex_id side) const {
    for (edge_id edge = 0; edge < items_.size(); ++edge) {
      if ((of[graph_.ends[edge][0]] == side) != (of[graph_.ends[edge][1]] == side))
        because_use(why, items_[edge]);
    }
  }

  views items_;
  const edge_graph& graph_;
  scratch_array<vertex_id> parents_;

 private:
  struct frame {
    std::span<const edge_graph::arc> arcs;  ///< that are left
    vertex_id vertex;
    edge_id from;
    vertex_id lowest;  ///< the earliest vertex that an edge from the subtree leads to, by its order
    bool is_odd;       ///< the subtree
  };

  scratch_array<edge_use> uses_;
  scratch_array<vertex_id> order_;
  scratch_array<frame> frames_;
};

}  // namespace backtrack::cp::detail
