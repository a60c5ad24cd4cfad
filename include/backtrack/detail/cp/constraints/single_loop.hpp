// The chosen edges form one simple cycle. A path is such a cycle with one more edge, always chosen.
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
#include "backtrack/detail/cp/constraints/graph/frontier_paths.hpp"
#include "backtrack/detail/cp/constraints/graph/path_ends.hpp"

namespace backtrack::cp::detail {

/// Of the edges at a vertex, two are chosen or none.
class loop_vertex final : public propagator {
 public:
  loop_vertex(const store& s, views edges) : edges_{std::move(edges)} {
    subscribe(s, edges_, event::any);
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const auto [chosen, open] = count(s);
    if (chosen > 2 || open == 0) return chosen == 0 || chosen == 2;
    if (chosen < 2 && open > 1) return true;
    return std::ranges::all_of(edges_, [&, needs_one = chosen == 1](const view& x) {
      return use_of(s, x) != edge_use::open || (needs_one ? x.remove(s, 0) : x.fix(s, 0));
    });
  }

  bool explain(explanation& why) const override {
    const auto [chosen, open] = count(why);
    if (chosen <= 2 && (chosen != 1 || open > 0)) return false;
    for (const view& x : edges_) {
      if (chosen == 1 || use_of(why, x) == edge_use::chosen) because_use(why, x);
    }
    return true;
  }

 private:
  /// Those that are chosen, and those that are open.
  BACKTRACK_INLINE std::pair<int, int> count(const domain_source auto& known) const {
    std::pair all{0, 0};
    for (const view& x : edges_) {
      const edge_use use = use_of(known, x);
      all.first += use == edge_use::chosen ? 1 : 0;
      all.second += use == edge_use::open ? 1 : 0;
    }
    return all;
  }

  views edges_;
};

/// The chosen edges form paths, and none may be closed while there is another. All lie in one
/// component. And a loop crosses any cut an even number of times, which decides each bridge among
/// the open edges.
class loop_propagator final : public edge_propagator {
 public:
  loop_propagator(store& s, views items, const edge_graph& graph)
      : edge_propagator{s, std::move(items), graph},
        degrees_{reserve<std::uint8_t>(s, graph.vertices())},
        ends_{s, items_, graph},
        back_off_{s.add_cells(2, 0)} {}

  /// A solver gains little from all this but the first. So after a run that has found nothing, it
  /// leaves out ever more of them.
  bool propagate(store& s) const override {
    if (!s.learns()) return prune(s);
    word& pause = s.hints(back_off_)[0];
    word& skips_left = s.hints(back_off_)[1];
    if (ends_.follow(s) && skips_left > 0) {
      --skips_left;
      return true;
    }
    const std::ptrdiff_t before = std::ranges::count(read(s, s), open);
    const bool is_alive = prune(s);
    const bool has_gained = !is_alive || std::ranges::count(read(s, s), open) < before;
    skips_left = pause = has_gained ? pause / 2 : std::min<word>(2 * pause + 1, 32);
    return is_alive;
  }

  bool explain(explanation& why) const override {
    const edge_uses uses = read(why, why.workspace());
    std::vector<edge_id> taken;  // those that cost no fact come first
    std::vector<std::uint8_t> degrees(graph_.vertices());
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] != chosen) continue;
      taken.push_back(edge);
      for (const vertex_id end : graph_.ends[edge]) {
        if (++degrees[end] == 3) return explain_fork(why, uses, end);
      }
    }
    std::partition(taken.begin(), taken.end(), [&](edge_id edge) {
      return why.is_supposed(items_[edge]) || !items_[edge].contains(why.root, 0);
    });
    std::vector<edge_id> cycle = because_cycle(why, uses);
    if (cycle.empty())
      return explain_separation(why, uses, taken) || explain_parity(why, uses, degrees);
    std::ranges::sort(cycle);
    const auto other = std::ranges::find_if(
        taken, [&](edge_id edge) { return !std::ranges::binary_search(cycle, edge); });
    if (other == taken.end()) return false;
    because_use(why, items_[*other]);
    return true;
  }

 private:
  struct paths {
    std::size_t count = 0;
    bool is_closed = false;
    vertex_id some_vertex = 0;
  };

  bool prune(store& s) const {
    const std::span<edge_use> uses = read(s, s);
    const std::span<std::uint8_t> degrees = degrees_.in(s);
    const disjoint_sets sets{parents_.in(s)};
    const std::optional<paths> found = trace(uses, degrees, sets);
    if (!found) return false;
    const bool has_removed = remove_if(s, uses, [&](const auto& ends) {
      return found->is_closed || degrees[ends[0]] == 2 || degrees[ends[1]] == 2 ||
             (found->count > 1 && sets.joins(ends));
    });
    if (!has_removed || (found->count == 0 && std::ranges::count(uses, open) == 0)) return false;
    if (found->count > 0 && !keep_component(s, uses, sets, found->some_vertex)) return false;
    return search_bridges(
        s, [&](edge_id edge) { return uses[edge] == open; },
        [&](vertex_id vertex) { return degrees[vertex]; },
        [&](std::optional<edge_id> bridge, bool is_odd) {
          if (!bridge) return !is_odd;
          return is_odd ? items_[*bridge].remove(s, 0) : items_[*bridge].fix(s, 0);
        });
  }

  /// Nothing if a vertex has three edges, or a cycle is not all.
  std::optional<paths> trace(edge_uses uses, std::span<std::uint8_t> degrees,
                             const disjoint_sets& sets) const {
    std::ranges::fill(degrees, 0);
    paths made;
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] != chosen) continue;
      for (const vertex_id end : graph_.ends[edge]) {
        if (++degrees[end] == 3) return std::nullopt;
        made.count += degrees[end] == 1 ? 1U : 0U;
        made.some_vertex = end;
      }
      const bool closes = !sets.unite(graph_.ends[edge]);
      made.count -= closes ? 0U : 1U;
      made.is_closed = made.is_closed || closes;
    }
    return made.is_closed && made.count > 1 ? std::nullopt : std::optional{made};
  }

  template <std::predicate<const std::array<vertex_id, 2>&> Test>
  bool remove_if(store& s, std::span<edge_use> uses, Test test) const {
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] != open || !test(graph_.ends[edge])) continue;
      uses[edge] = absent;
      if (!items_[edge].fix(s, 0)) return false;
    }
    return true;
  }

  bool keep_component(store& s, std::span<edge_use> uses, const disjoint_sets& sets,
                      vertex_id within) const {
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] == open) sets.unite(graph_.ends[edge]);
    }
    const vertex_id own = sets.find(within);
    for (edge_id edge = 0; edge < uses.size(); ++edge) {
      if (uses[edge] == absent || sets.find(graph_.ends[edge][0]) == own) continue;
      uses[edge] = absent;
      if (!items_[edge].fix(s, 0)) return false;
    }
    return true;
  }

  bool explain_fork(explanation& why, edge_uses uses, vertex_id at) const {
    for (const edge_graph::arc& each : graph_.arcs[at]) {
      if (uses[each.edge] == chosen) because_use(why, items_[each.edge]);
    }
    return true;
  }

  /// A cut that has no open edge, and an odd number that are chosen.
  bool explain_parity(explanation& why, edge_uses uses,
                      std::span<const std::uint8_t> degrees) const {
    const auto odd_among = [&](const labels& of) {
      std::vector<int> is_odd(of.size());
      for (vertex_id each = 0; each < of.size(); ++each) is_odd[of[each]] ^= degrees[each] % 2;
      return is_odd;
    };
    const labels near = components([&](edge_id edge) { return uses[edge] == open; });
    std::vector<int> is_odd = odd_among(near);
    if (std::ranges::count(is_odd, 1) == 0) return false;
    const vertex_id side = *tightest(why, near, [&](vertex_id each) { return is_odd[each] != 0; });
    const labels far = beyond(why, near, side, true);
    is_odd = odd_among(far);
    because_cut(why, far, *tightest(why, far, [&](vertex_id each) {
                  return is_odd[each] != 0 && near[each] != side;
                }));
    return true;
  }

  /// Two chosen edges, and a cut of absent ones between them.
  bool explain_separation(explanation& why, edge_uses uses, std::span<const edge_id> taken) const {
    const labels near = components([&](edge_id edge) { return uses[edge] != absent; });
    const auto side_of = [&](edge_id edge) { return near[graph_.ends[edge][0]]; };
    const auto other = std::ranges::find_if(
        taken, [&](edge_id edge) { return side_of(edge) != side_of(taken[0]); });
    if (other == taken.end()) return false;
    const labels far = beyond(why, near, side_of(taken[0]), false);
    because_cut(why, far, far[graph_.ends[*other][0]]);
    for (const edge_id edge : {taken[0], *other}) because_use(why, items_[edge]);
    return true;
  }

  scratch_array<std::uint8_t> degrees_;
  path_ends ends_;
  std::size_t back_off_;  ///< two cells
};

class loop_machine final : public graph_machine {
 public:
  loop_machine(const store& root, const views& items, const reading_order& order,
               const vertex_lists& touched, const edge_graph& graph)
      : graph_machine{root, items, order, touched, graph.vertices()} {}

  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const frontier_paths paths{{state, state_bytes}};
    return read(place, value, [&](const step& edge, integer use) {
      if (use != 0 && !paths.join(edge.touches[0].slot, edge.touches[1].slot)) return false;
      for (const auto& [vertex, slot, later] : edge.touches.first<2>()) {
        if (later == 0 && !paths.leave(slot)) return false;
        if (later == 1 && state[slot] == frontier_paths::untouched)  // one edge is of no use to it
          state[slot] = frontier_paths::full;
      }
      return !edge.is_last || std::exchange(state[0], 0) != 0;
    });
  }
};

class single_loop final : public constraint {
 public:
  explicit single_loop(edge_graph graph) : constraint{"single_loop"}, graph_{std::move(graph)} {}

  bool holds(std::span<integer> chosen) const override {
    std::vector<vertex_id> parents(graph_.vertices());
    std::vector<std::size_t> degrees(graph_.vertices());
    const disjoint_sets sets{parents};
    std::size_t cycles = 0;
    for (edge_id edge = 0; edge < chosen.size(); ++edge) {
      if (chosen[edge] == 0) continue;
      for (const vertex_id end : graph_.ends[edge]) ++degrees[end];
      cycles += sets.unite(graph_.ends[edge]) ? 0U : 1U;
    }
    return cycles == 1 &&
           std::ranges::all_of(degrees, [](std::size_t each) { return each == 0 || each == 2; });
  }

  propagator_ptr make_propagator(store& s, views chosen) const override {
    return std::make_unique<loop_propagator>(s, std::move(chosen), graph_);
  }

  /// Those of the vertices add no pruning, but do most of it at far less cost.
  propagators enforce(store& s, const views& chosen) const override {
    propagators made;
    for (vertex_id vertex = 0; vertex < graph_.vertices(); ++vertex)
      made.push_back(std::make_unique<loop_vertex>(s, graph_.items_at(vertex, chosen)));
    made.push_back(make_propagator(s, chosen));
    return made;
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<edge_residual<loop_machine>>(std::move(items), graph_);
  }

  std::uint64_t hash_of_data() const override { return hash_of(graph_.numbers()); }

 private:
  edge_graph graph_;
};

}  // namespace backtrack::cp::detail
