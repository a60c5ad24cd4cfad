// Keeps up with the paths that the chosen edges form, and removes each edge that would close one
// too soon. It looks only at the edges that were open the last time.
#pragma once

#include <cstddef>

#include "backtrack/detail/cp/constraints/graph/edge_propagator.hpp"

namespace backtrack::cp::detail {

class path_ends {
 public:
  /// It refers to the `items`.
  path_ends(store& s, const views& items, const edge_graph& graph)
      : items_{items},
        graph_{graph},
        unseen_{s.add_full_set(items.size())},
        mates_{s.add_cells(graph.vertices(), untouched)},
        paths_{s.add_cells(1, 0)} {}

  /// Returns false where more has to be checked: no edge is open, or one makes a fork or a cycle.
  bool follow(store& s) const {
    bool has_open = false;
    for (std::size_t first = 0; first < items_.size(); first += 64) {
      const std::size_t cell = unseen_ + first / 64;
      for (word rest = s.cell(cell); rest != 0; rest &= rest - 1) {
        const std::size_t edge = first + static_cast<std::size_t>(lowest_bit(rest));
        const edge_use use = use_of(s, items_[edge]);
        if (use == edge_use::chosen && !join(s, graph_.ends[edge][0], graph_.ends[edge][1]))
          return false;
        if (use != edge_use::open) s.set_cell(cell, s.cell(cell) ^ (rest & -rest));
        has_open = has_open || use == edge_use::open;
      }
    }
    return has_open;
  }

 private:
  // Any other cell of a vertex has the other end of its path.
  static constexpr word untouched = ~word{0};
  static constexpr word full = untouched - 1;

  bool join(store& s, vertex_id a, vertex_id b) const {
    const word mate_of_a = s.cell(mates_ + a);
    const word mate_of_b = s.cell(mates_ + b);
    if (mate_of_a == full || mate_of_b == full || mate_of_a == b) return false;
    const auto first = mate_of_a == untouched ? a : static_cast<vertex_id>(mate_of_a);
    const auto last = mate_of_b == untouched ? b : static_cast<vertex_id>(mate_of_b);
    for (const vertex_id each : {a, b}) s.set_cell(mates_ + each, full);
    s.set_cell(mates_ + first, last);
    s.set_cell(mates_ + last, first);
    s.set_cell(paths_, s.cell(paths_) + (first == a ? 1 : 0) + (last == b ? 1 : 0) - 1);
    for (const auto& [to, edge] : graph_.arcs[first]) {
      if (to == last && s.cell(paths_) > 1 && use_of(s, items_[edge]) == edge_use::open)
        items_[edge].fix(s, 0);
    }
    return true;
  }

  const views& items_;
  const edge_graph& graph_;
  // Cells.
  std::size_t unseen_;  ///< a bit for each edge
  std::size_t mates_;
  std::size_t paths_;  ///< their number
};

}  // namespace backtrack::cp::detail
