// Following next[i] makes one cycle: through all the nodes, or through those with next[i] != i.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/all_different.hpp"
#include "backtrack/detail/cp/constraints/graph/frontier_paths.hpp"
#include "backtrack/detail/cp/constraints/graph/graph_machine.hpp"

namespace backtrack::cp::detail {

/// The fixed arcs form paths. A path may not be closed while a node outside it has to be visited.
/// With each path taken as one vertex, the cycle lies within one strong component, which Tarjan's
/// search finds. Where just one arc leaves a subtree of that search, the cycle uses it.
class circuit_propagator final : public propagator {
 public:
  circuit_propagator(store& s, views next, bool visits_all)
      : next_{std::move(next)},
        visits_all_{visits_all},
        nodes_{reserve<node>(s, next_.size())},
        frames_{reserve<frame>(s, next_.size())},
        unfinished_{reserve<index>(s, next_.size())} {
    subscribe(s, next_, event::any);
    rank = priority::costly;
    is_monotone = false;
    extra_effort = 16 * next_.size();
  }

  bool propagate(store& s) const override {
    const std::span<node> nodes = nodes_.in(s);
    index needed = 0;
    if (!link(s, nodes, needed)) return false;
    index root = none;
    index on_paths = 0;
    for (index start = 0; start < nodes.size(); ++start) {
      if (nodes[start].has_predecessor) continue;
      const index own = follow(nodes, start);
      on_paths += own;
      if (own > 0 && root == none) root = start;
      const index end = nodes[start].end;
      if (end != start && own < needed && !next_[end].remove(s, start)) return false;
    }
    if (on_paths < needed) {
      mark_closed_cycle(nodes);
    } else if (root == none) {
      return true;
    } else if (!mark_component(s, nodes, root)) {
      return false;
    }
    return leave_out_unmarked(s, nodes);
  }

  /// Some nodes lead only to each other, though one of them and one of the rest have to be visited.
  bool explain(explanation& why) const override {
    std::vector<index> needed;
    std::size_t most_arcs = 0;
    for (index i = 0; i < next_.size(); ++i) {
      if (next_[i].min(why) < 0 || next_[i].max(why) >= std::ssize(next_)) return false;
      most_arcs += static_cast<std::size_t>(next_[i].max(why) - next_[i].min(why)) + 1;
      if (visits_all_ || !next_[i].contains(why, i)) needed.push_back(i);
      if (!needed.empty() && needed.back() == i && why.is_supposed(next_[i]))
        std::swap(needed.front(), needed.back());
    }
    if (needed.empty()) return false;
    std::vector<bool> is_inside;
    for (const bool is_second_try : {false, true}) {
      if (is_second_try && !why.workspace().has_room_for(2 * most_arcs * sizeof(index))) break;
      const index start = is_second_try ? one_cut_off(why, needed) : needed[0];
      mark_reached(why, start, is_inside);
      const auto outside = std::ranges::find_if(needed, [&](index i) { return !is_inside[i]; });
      if (outside == needed.end()) continue;
      for (const index i : {start, *outside}) {
        if (!visits_all_) why.because_not(next_[i], i);
      }
      for (index i = 0; i < next_.size(); ++i) {
        if (is_inside[i]) explain_stays_inside(why, next_[i], is_inside);
      }
      return true;
    }
    return false;
  }

 private:
  using index = std::uint32_t;
  static constexpr index none = ~index{0};

  struct node {
    index successor = none;  ///< if it is fixed
    index end = none;        ///< of the path that starts here
    index order = 0;  ///< in which the search has found it, from 1; 0 unless it may be visited
    bool has_predecessor = false;
    bool is_needed = false;  ///< it has to be visited
    bool is_on_path = false;
    bool is_seen = false;
  };

  /// An arc to a vertex that the search has found before.
  struct back_arc {
    index order;
    index from;
    index to;
  };

  struct frame {
    index vertex;
    value_cursor arcs;
    back_arc lowest;     ///< of those from the subtree, the one to the earliest vertex
    index second_order;  ///< the order of the next best

    void add(const back_arc& found) {
      second_order = std::min(second_order, std::max(lowest.order, found.order));
      if (found.order < lowest.order) lowest = found;
    }
  };

  template <std::invocable<index> Use>
  static void for_each_value(const domain_source auto& known, const view& x, Use use) {
    for (integer from = x.min(known); from <= x.max(known); from += 64) {
      for (word rest = x.values(known, from); rest != 0; rest &= rest - 1)
        use(static_cast<index>(from + lowest_bit(rest)));
    }
  }

  void mark_reached(const explanation& why, index start, std::vector<bool>& is_reached) const {
    is_reached.assign(next_.size(), false);
    is_reached[start] = true;
    for (std::vector left{start}; !left.empty();) {
      const index from = left.back();
      left.pop_back();
      for_each_value(why, next_[from], [&](index to) {
        if (!is_reached[to]) left.push_back(to);
        is_reached[to] = true;
      });
    }
  }

  /// One of the needed nodes that doesn't lead to the first, or else that first.
  index one_cut_off(const explanation& why, const std::vector<index>& needed) const {
    std::vector<bool> leads_there(next_.size());
    leads_there[needed[0]] = true;
    std::vector<std::vector<index>> predecessors(next_.size());
    for (index from = 0; from < next_.size(); ++from)
      for_each_value(why, next_[from], [&](index to) { predecessors[to].push_back(from); });
    for (std::vector left{needed[0]}; !left.empty();) {
      const index to = left.back();
      left.pop_back();
      for (const index from : predecessors[to]) {
        if (!leads_there[from]) left.push_back(from);
        leads_there[from] = true;
      }
    }
    const auto cut_off = std::ranges::find_if(needed, [&](index i) { return !leads_there[i]; });
    return cut_off == needed.end() ? needed[0] : *cut_off;
  }

  static void explain_stays_inside(explanation& why, const view& x,
                                   const std::vector<bool>& is_inside) {
    if (x.is_fixed(why)) return why.because_bounds(x);
    for (integer to = 0; const bool inside : is_inside) {
      if (!inside) why.because_not(x, to);
      ++to;
    }
  }

  /// Notes the fixed arcs, and counts the nodes that are `needed`.
  bool link(store& s, std::span<node> nodes, index& needed) const {
    const bool forbids_loops = visits_all_ && nodes.size() > 1;
    for (index i = 0; i < nodes.size(); ++i) {
      const view& x = next_[i];
      if (!x.keep_between(s, 0, std::ssize(nodes) - 1) || (forbids_loops && !x.remove(s, i)))
        return false;
      nodes[i].is_needed = forbids_loops || !x.contains(s, i);
      needed += nodes[i].is_needed ? 1U : 0U;
      if (!x.is_fixed(s)) continue;
      nodes[i].successor = static_cast<index>(x.min(s));
      if (std::exchange(nodes[nodes[i].successor].has_predecessor, true)) return false;
    }
    return true;
  }

  /// Finds the end of a path, and returns how many of its nodes are needed.
  static index follow(std::span<node> nodes, index start) {
    index needed = 0;
    for (index i = start; i != none; i = nodes[i].successor) {
      needed += nodes[i].is_needed ? 1U : 0U;
      nodes[i].is_on_path = true;
      nodes[start].end = i;
    }
    return needed;
  }

  static void mark_closed_cycle(std::span<node> nodes) {
    node* at =
        &*std::ranges::find_if(nodes, [](const node& n) { return n.is_needed && !n.is_on_path; });
    for (; at->order == 0; at = &nodes[at->successor]) at->order = 1;
  }

  /// Leaves an order only to the nodes of the strong component of `root`.
  bool mark_component(store& s, std::span<node> nodes, index root) const {
    frame* const bottom = frames_.in(s).data();
    index* const unfinished = unfinished_.in(s).data();
    frame* top = bottom;
    index count = 0;
    const auto enter = [&](index vertex) {
      unfinished[count] = vertex;
      nodes[vertex].order = ++count;
      nodes[vertex].is_seen = true;
      *top = {vertex, {s, next_[nodes[vertex].end]}, {none, 0, 0}, none};
    };
    for (enter(root);;) {
      const node& here = nodes[top->vertex];
      if (integer value = 0; top->arcs.next(s, next_[here.end], value)) {
        const auto to = static_cast<index>(value);
        if (nodes[to].order != 0) {
          top->add({nodes[to].order, here.end, to});
        } else if (!nodes[to].is_seen && !nodes[to].has_predecessor) {
          ++top;
          enter(to);
        }
        continue;
      }
      if (top == bottom) break;
      const frame& done = *top--;
      if (done.lowest.order >= here.order) {
        for (const index first = here.order; count >= first;) nodes[unfinished[--count]].order = 0;
        continue;
      }
      if (here.is_needed && done.second_order >= here.order &&
          !next_[done.lowest.from].fix(s, done.lowest.to))
        return false;
      top->add(done.lowest);
      top->second_order = std::min(top->second_order, done.second_order);
      if (s.is_halted()) return false;
    }
    for (const index start : std::span{unfinished, count}) {
      for (index i = start; i != none; i = nodes[i].successor) nodes[i].order = 1;
    }
    return true;
  }

  bool leave_out_unmarked(store& s, std::span<const node> nodes) const {
    for (index i = 0; i < nodes.size(); ++i) {
      if (nodes[i].order == 0 && (nodes[i].is_needed || !next_[i].fix(s, i))) return false;
    }
    return true;
  }

  views next_;
  bool visits_all_;
  scratch_array<node> nodes_;
  scratch_array<frame> frames_;
  scratch_array<index> unfinished_;  ///< the vertices whose component isn't known yet, by order
};

/// An item touches its own node, and then the others that it may lead to.
class circuit_machine final : public graph_machine {
 public:
  circuit_machine(const store& root, const views& next, const reading_order& order,
                  const vertex_lists& touched, bool visits_all)
      : graph_machine{root, next, order, touched, next.size()},
        turns_(next.size()),
        visits_all_{visits_all && next.size() > 1} {
    for (std::size_t turn = 0; const vertex_id node : order.items) turns_[node] = turn++;
  }

  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const frontier_paths paths{{state, state_bytes}};
    return read(place, value, [&](const step& own, integer next) {
      const auto to = std::ranges::find(own.touches, next, &touch::vertex);
      if (to == own.touches.end() || !add_arc(paths, own.touches[0], *to)) return false;
      if (visits_all_ && paths.is_closed() && !own.is_last) return false;
      if (own.is_last) state[0] = 0;
      return std::ranges::all_of(
          own.touches, [&](const touch& each) { return each.later > 0 || paths.leave(each.slot); });
    });
  }

 private:
  /// A node has no predecessor yet if its only arc is its own.
  bool add_arc(const frontier_paths& paths, const touch& from, const touch& to) const {
    std::uint8_t& target = paths.bytes[to.slot];
    if (turns_[to.vertex] < turns_[from.vertex] ? !paths.is_end(to.slot)
                                                : target != frontier_paths::untouched)
      return false;
    if (from.vertex != to.vertex) return paths.join(from.slot, to.slot);
    target = frontier_paths::full;
    return !visits_all_;
  }

  std::vector<std::size_t> turns_;  ///< by node: when it is read
  bool visits_all_;
};

/// The decided arcs form paths. It has the ends of each.
class circuit_residual final : public machine_residual {
 public:
  circuit_residual(views next, bool visits_all)
      : machine_residual{std::move(next)}, visits_all_{visits_all} {}

  machine_ptr make_machine(const store& root, std::span<const variable_id> order) const override {
    vertex_lists touched(items_.size());
    for (vertex_id from = 0; from < items_.size(); ++from) {
      const view& x = items_[from];
      touched[from] = {from};
      for (integer to = std::max<integer>(x.min(root), 0);
           to <= std::min<integer>(x.max(root), std::ssize(items_) - 1); ++to) {
        if (to != from && x.contains(root, to)) touched[from].push_back(static_cast<vertex_id>(to));
        if (touched[from].size() > graph_machine::most_slots) return nullptr;
      }
    }
    return make_graph_machine<circuit_machine>(
        root, items_, reading_order{order, items_, touched, items_.size()}, touched, visits_all_);
  }

  /// In a sparse graph, those are its arcs.
  std::vector<link> links(const store& root) const override {
    std::vector<link> all;
    for (const view& x : items_) {
      if (root.size(x.id) > 16 || !x.is_moderate(root)) return residual::links(root);
      value_cursor arcs{root, x};
      for (integer to = 0; arcs.next(root, x, to);) {
        if (to >= 0 && to < std::ssize(items_))
          all.push_back({{x, items_.begin()[to]}, information_in(2)});
      }
    }
    return all;
  }

 private:
  bool visits_all_;
};

class circuit final : public constraint {
 public:
  explicit circuit(bool visits_all)
      : constraint{visits_all ? "circuit" : "subcircuit"}, visits_all_{visits_all} {}

  bool holds(std::span<integer> next) const override {
    std::size_t start = 0;
    std::size_t moving = 0;
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (static_cast<std::size_t>(next[i]) >= next.size()) return false;
      if (static_cast<std::size_t>(next[i]) == i) continue;
      start = i;
      ++moving;
    }
    if (visits_all_ && next.size() > 1 && moving < next.size()) return false;
    std::size_t at = start;
    for (std::size_t steps = 1; steps <= moving; ++steps) {
      at = static_cast<std::size_t>(next[at]);
      if ((at == start) != (steps == moving)) return false;
    }
    return true;
  }

  propagator_ptr make_propagator(store& s, views next) const override {
    return std::make_unique<circuit_propagator>(s, std::move(next), visits_all_);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<circuit_residual>(std::move(items), visits_all_);
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    for (const view& item : x) to.needs_holes(item);
    to.notes().distinct_lists.push_back({x, true, visits_all_});
    return false;
  }

  propagators enforce(store& s, const views& next) const override {
    propagators made = all_different{}.enforce(s, next);
    made.push_back(make_propagator(s, next));
    return made;
  }

 private:
  bool visits_all_;
};

}  // namespace backtrack::cp::detail
