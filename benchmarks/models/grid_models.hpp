// Loops, trees, tilings and pieces on a square grid, each stated in the obvious way.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "exact_cover/instance.hpp"

namespace models {

namespace cp = backtrack::cp;

/// A Boolean for each edge between two neighbouring vertices.
struct grid_edges {
  explicit grid_edges(int vertices_in_a_row) : side{vertices_in_a_row} {
    for (int vertex = 0; vertex < side * side; ++vertex) {
      if (vertex % side + 1 < side) edges.emplace_back(vertex, vertex + 1);
      if (vertex / side + 1 < side) edges.emplace_back(vertex, vertex + side);
    }
    chosen = m.booleans(edges.size());
  }

  const cp::boolean& between(int a, int b) const {
    return chosen.begin()[std::ranges::lower_bound(edges, std::pair{a, b}) - edges.begin()];
  }

  int side;
  cp::model m;
  std::vector<std::pair<int, int>> edges;
  std::vector<cp::boolean> chosen;
};

inline cp::model corner_paths(int side) {
  grid_edges grid{side};
  grid.m.require(cp::single_path(grid.chosen, grid.edges, 0, side * side - 1));
  return grid.m;
}

inline cp::model hamiltonian_cycles(int side) {
  grid_edges grid{side};
  std::vector<cp::expression> degrees(static_cast<std::size_t>(side * side));
  for (std::size_t i = 0; const auto& [a, b] : grid.edges) {
    degrees.begin()[a] += grid.chosen[i];
    degrees.begin()[b] += grid.chosen[i++];
  }
  for (const cp::expression& each : degrees) grid.m.require(each == 2);
  grid.m.require(cp::single_loop(grid.chosen, grid.edges));
  return grid.m;
}

inline cp::model spanning_trees(int side) {
  grid_edges grid{side};
  grid.m.require(cp::spanning_tree(grid.chosen, grid.edges));
  return grid.m;
}

/// A Boolean for each option.
inline cp::model covers(const exact_cover::instance& given) {
  cp::model m;
  std::vector<std::vector<cp::boolean>> by_item(given.items);
  for (const exact_cover::option& each : given.options) {
    const cp::boolean is_taken = m.boolean();
    for (const exact_cover::use& use : each.uses) by_item[use.item].push_back(is_taken);
  }
  for (const std::vector<cp::boolean>& each : by_item) m.require(cp::sum(each) == 1);
  return m;
}

/// No two of them are next to each other.
struct kings {
  explicit kings(int side) : cells{m.booleans(side * side)} {
    for (int cell = 0; cell < side * side; ++cell) {
      for (const int other : {cell + 1, cell + side - 1, cell + side, cell + side + 1}) {
        if (other < side * side && std::abs(other % side - cell % side) <= 1)
          m.require(!cells.begin()[cell] || !cells.begin()[other]);
      }
    }
    const auto width = static_cast<std::size_t>(side);
    symmetries = {[width](std::size_t cell, std::int64_t has_king) {
                    return std::pair{cell % width * width + width - 1 - cell / width, has_king};
                  },
                  [width](std::size_t cell, std::int64_t has_king) {
                    return std::pair{cell % width * width + cell / width, has_king};
                  }};
  }

  cp::model m;
  std::vector<cp::boolean> cells;
  std::vector<cp::symmetry> symmetries;
};

struct constrained_queens {
  explicit constrained_queens(int n) : columns{m.variables(n, 0, n - 1)} {
    for (const int slope : {0, 1, -1}) {
      std::vector<cp::expression> lines;
      lines.reserve(columns.size());
      for (int row = 0; const cp::variable& column : columns)
        lines.push_back(column + slope * row++);
      m.require(cp::all_different(lines));
    }
    symmetries = {
        [n](std::size_t row, std::int64_t column) {
          return std::pair{static_cast<std::size_t>(column),
                           n - 1 - static_cast<std::int64_t>(row)};
        },
        [n](std::size_t row, std::int64_t column) { return std::pair{row, n - 1 - column}; }};
  }

  cp::model m;
  std::vector<cp::variable> columns;
  std::vector<cp::symmetry> symmetries;
};

}  // namespace models
