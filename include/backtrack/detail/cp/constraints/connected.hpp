// The vertices that are chosen are in one piece.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/graph/frontier_partition.hpp"
#include "backtrack/detail/cp/constraints/graph/graph_machine.hpp"

namespace backtrack::cp::detail {

/// By vertex: its neighbours.
using adjacency_lists = vertex_lists;

/// It searches depth first from a chosen vertex, through those that may be chosen. One that it
/// doesn't reach can't be, and a cut vertex between two chosen ones has to be.
class connected_propagator final : public propagator {
 public:
  connected_propagator(store& s, views chosen, const adjacency_lists& graph)
      : chosen_{std::move(chosen)},
        graph_{graph},
        order_{reserve<index>(s, chosen_.size())},
        frames_{reserve<frame>(s, chosen_.size())} {
    subscribe(s, chosen_, event::any);
    rank = priority::costly;
    extra_effort = 8 * chosen_.size();
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    const auto root =
        std::ranges::find_if(chosen_, [&](const view& x) { return !x.contains(s, 0); });
    if (root == chosen_.end()) return true;
    const std::span<index> order = order_.in(s);
    for (std::size_t i = 0; i < order.size(); ++i)
      order[i] = is_zero(s, chosen_[i]) ? left_out : unseen;
    if (!search(s, order, static_cast<index>(root - chosen_.begin()))) return false;
    for (std::size_t i = 0; i < order.size(); ++i) {
      if (order[i] == unseen && !chosen_[i].fix(s, 0)) return false;
    }
    return true;
  }

  /// Two chosen vertices, and those that are left out and touch the sides of both.
  bool explain(explanation& why) const override {
    std::vector<index> sure;
    for (index i = 0; i < chosen_.size(); ++i) {
      if (chosen_[i].contains(why, 0)) continue;
      sure.push_back(i);
      if (why.is_supposed(chosen_[i])) std::swap(sure.front(), sure.back());
    }
    if (sure.empty()) return false;
    const std::vector<side> near =
        flood(sure[0], [&](index i) { return is_zero(why, chosen_[i]); });
    const auto is_far = [&](index i) { return near[i] == side::beyond; };
    auto other = std::ranges::find_if(
        sure, [&](index i) { return is_far(i) && !chosen_[i].contains(why.root, 0); });
    if (other == sure.end()) other = std::ranges::find_if(sure, is_far);
    if (other == sure.end()) return false;
    const std::vector<side> far = flood(
        *other, [&](index i) { return near[i] == side::border || is_zero(why.root, chosen_[i]); });
    for (const index i : {sure[0], *other}) why.because_not(chosen_[i], 0);
    for (index i = 0; i < chosen_.size(); ++i) {
      if (far[i] == side::border) why.because_bounds(chosen_[i]);
    }
    return true;
  }

 private:
  using index = std::uint32_t;
  static constexpr index unseen = 0;
  static constexpr index left_out = ~index{0};

  struct frame {
    index vertex;
    index next_edge;
    index lowest;     ///< the earliest vertex that an edge from the subtree leads to, by its order
    bool has_chosen;  ///< in the subtree
  };

  enum class side : std::uint8_t { beyond, border, within };

  template <std::predicate<index> IsWall>
  std::vector<side> flood(index start, IsWall is_wall) const {
    std::vector<side> sides(chosen_.size());
    sides[start] = side::within;
    for (std::vector left{start}; !left.empty();) {
      const index from = left.back();
      left.pop_back();
      for (const index to : graph_[from]) {
        if (sides[to] != side::beyond) continue;
        sides[to] = is_wall(to) ? side::border : side::within;
        if (sides[to] == side::within) left.push_back(to);
      }
    }
    return sides;
  }

  /// Numbers the vertices that it reaches, from 1.
  bool search(store& s, std::span<index> order, index root) const {
    frame* const bottom = frames_.in(s).data();
    frame* top = bottom;
    index count = 0;
    const auto enter = [&](index vertex) {
      order[vertex] = ++count;
      *top = {vertex, 0, count, !chosen_[vertex].contains(s, 0)};
    };
    for (enter(root);;) {
      if (const std::vector<index>& edges = graph_[top->vertex]; top->next_edge < edges.size()) {
        const index to = edges[top->next_edge++];
        if (order[to] == unseen) {
          ++top;
          enter(to);
        } else {
          top->lowest = std::min(top->lowest, order[to]);
        }
        continue;
      }
      if (top == bottom) return true;
      const frame& done = *top--;
      if (done.has_chosen && done.lowest >= order[top->vertex] &&
          !chosen_[top->vertex].remove(s, 0))
        return false;
      top->lowest = std::min(top->lowest, done.lowest);
      top->has_chosen = top->has_chosen || done.has_chosen;
    }
  }

  views chosen_;
  const adjacency_lists& graph_;
  scratch_array<index> order_;
  scratch_array<frame> frames_;
};

/// An item touches its own vertex, and then the neighbours that were read before it. The flag says
/// that a piece is finished.
class connected_machine final : public graph_machine {
 public:
  using graph_machine::graph_machine;

  bool advance(std::uint8_t* state, std::size_t place, integer value) const override {
    const frontier_partition blocks{{state, state_bytes}};
    return read(place, value, [&](const step& next, integer use) {
      if (use != 0 && state[0] != 0) return false;
      if (use != 0) blocks.enter(next.touches[0].slot);
      for (const touch& each : next.touches) {
        if (use != 0 && state[each.slot] != 0) blocks.join(next.touches[0].slot, each.slot);
      }
      for (const touch& each : next.touches) {
        if (each.later > 0 || !blocks.leave(each.slot)) continue;
        if (std::ranges::max(blocks.bytes) != 0) return false;
        state[0] = 1;
      }
      if (next.is_last) state[0] = 0;
      return true;
    });
  }
};

/// Among the decided vertices next to undecided ones, which are chosen and which are joined.
class connected_residual final : public machine_residual {
 public:
  connected_residual(views chosen, const adjacency_lists& graph)
      : machine_residual{std::move(chosen)}, graph_{graph} {}

  machine_ptr make_machine(const store& root, std::span<const variable_id> order) const override {
    vertex_lists touched(items_.size());
    for (vertex_id vertex = 0; vertex < items_.size(); ++vertex) {
      if (is_zero(root, items_[vertex])) continue;
      const std::set<vertex_id> others{graph_[vertex].begin(), graph_[vertex].end()};
      touched[vertex] = {vertex};
      std::ranges::remove_copy(others, std::back_inserter(touched[vertex]), vertex);
    }
    const reading_order reading{order, items_, touched, items_.size()};
    std::vector<bool> is_read(items_.size());
    for (const vertex_id vertex : reading.items) {
      is_read[vertex] = true;
      std::erase_if(touched[vertex], [&](vertex_id other) { return !is_read[other]; });
    }
    return make_graph_machine<connected_machine>(root, items_, reading, touched, items_.size());
  }

  std::vector<link> links(const store& /*root*/) const override {
    std::vector<link> all;
    for (std::size_t from = 0; from < items_.size(); ++from) {
      for (const std::uint32_t to : graph_[from]) {
        if (to < from) all.push_back({{items_[from], items_[to]}});
      }
    }
    return all;
  }

 private:
  const adjacency_lists& graph_;
};

class connected final : public constraint {
 public:
  connected(std::size_t vertices, std::span<const std::pair<int, int>> edges)
      : constraint{"connected"}, graph_(vertices) {
    for (const auto& [a, b] : edges) {
      if (std::min(a, b) < 0 || std::max(a, b) >= std::ssize(graph_))
        refuse("connected has an edge from " + std::to_string(a) + " to " + std::to_string(b) +
               ", but only " + std::to_string(vertices) + " vertices, counted from 0");
      graph_[static_cast<std::size_t>(a)].push_back(static_cast<std::uint32_t>(b));
      graph_[static_cast<std::size_t>(b)].push_back(static_cast<std::uint32_t>(a));
    }
  }

  /// It clears one piece, and looks for what is left.
  bool holds(std::span<integer> chosen) const override {
    const auto find_one = [&] {
      return std::ranges::find_if(chosen, [](integer x) { return x != 0; });
    };
    if (find_one() == chosen.end()) return true;
    for (std::vector left{static_cast<std::uint32_t>(find_one() - chosen.begin())};
         !left.empty();) {
      const std::uint32_t vertex = left.back();
      left.pop_back();
      if (std::exchange(chosen[vertex], 0) != 0)
        left.insert(left.end(), graph_[vertex].begin(), graph_[vertex].end());
    }
    return find_one() == chosen.end();
  }

  propagator_ptr make_propagator(store& s, views chosen) const override {
    return std::make_unique<connected_propagator>(s, std::move(chosen), graph_);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<connected_residual>(std::move(items), graph_);
  }

  std::uint64_t hash_of_data() const override {
    std::vector<integer> all;
    for (const std::vector<std::uint32_t>& edges : graph_) {
      all.push_back(std::ssize(edges));
      all.insert(all.end(), edges.begin(), edges.end());
    }
    return hash_of(all);
  }

 private:
  adjacency_lists graph_;
};

}  // namespace backtrack::cp::detail
