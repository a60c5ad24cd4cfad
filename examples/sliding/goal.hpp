// Where the tiles belong, and whether they can get there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "frame.hpp"
#include "patterns.hpp"

namespace sliding {

struct goal {
  frame grid;
  layout solved;               ///< 0 1 2 ..., or 1 2 ... 0
  std::vector<unsigned> face;  ///< what each tile of the search shows. Each five lie close together
  nibbles homes;
  patterns estimate;

  goal(unsigned side, bool blank_last)
      : grid{side}, solved(grid.cells()), homes{place_tiles(blank_last)}, estimate{grid, homes} {}

  /// Every move swaps two cells' contents, and takes the blank one step. So the number of swaps
  /// that would sort the tiles, and the blank's distance from home, are both odd or both even.
  bool is_reachable_from(layout cells) const {
    const auto cell_of = [](const layout& in, unsigned tile) {
      return static_cast<unsigned>(std::ranges::find(in, tile) - in.begin());
    };
    const auto colour = [this](unsigned cell) { return cell / grid.side() + cell % grid.side(); };
    unsigned parity = colour(cell_of(cells, 0)) + colour(cell_of(solved, 0));
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      for (; cells[cell] != solved[cell]; ++parity)
        std::swap(cells[cell], cells[cell_of(solved, cells[cell])]);
    }
    return parity % 2 == 0;
  }

 private:
  nibbles place_tiles(bool blank_last) {
    const std::vector<unsigned> in_groups =
        grid.side() == 3 ? std::vector<unsigned>{1, 2, 3, 4, 5, 6, 7, 8}
                         : std::vector<unsigned>{1, 2, 3, 6, 7, 4, 5, 8, 9, 12, 10, 11, 13, 14, 15};
    nibbles cells;
    for (unsigned tile = 0; tile < in_groups.size(); ++tile) {
      const unsigned home = blank_last ? grid.cells() - 1 - in_groups[tile] : in_groups[tile];
      solved[home] = face.emplace_back(blank_last ? home + 1 : home);
      cells.flip(tile, home);
    }
    return cells;
  }
};

}  // namespace sliding
