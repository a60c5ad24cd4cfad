// Where the tiles belong, and whether they can get there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "frame.hpp"
#include "patterns.hpp"

namespace sliding {

/// By the homes of the tiles. They take a moment to fill.
using pattern_tables = std::map<std::uint64_t, patterns>;

/// 1 2 3 ... clockwise from the top left corner, with the blank at the end.
inline layout spiral(std::size_t side) {
  if (side == 3) return {1, 2, 3, 8, 0, 4, 7, 6, 5};
  return {1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7};
}

/// 0 1 2 ..., or 1 2 ... 0.
inline layout in_order(std::size_t side, bool blank_last) {
  layout tiles(side * side);
  std::iota(tiles.begin(), tiles.end(), blank_last ? 1 : 0);
  if (blank_last) tiles.back() = 0;
  return tiles;
}

struct goal {
  frame grid;
  layout solved;
  std::vector<unsigned> face;  ///< what each tile of the search shows. Each five lie close together
  nibbles homes;
  const patterns& estimate;

  goal(layout wanted, pattern_tables& known)
      : grid{wanted.size() == 9 ? 3U : 4U},
        solved{std::move(wanted)},
        homes{place_tiles()},
        estimate{known.try_emplace(homes.bits, grid, homes).first->second} {}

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
  /// The groups start from the corner that is nearer to the blank.
  nibbles place_tiles() {
    const std::vector<unsigned> in_groups =
        grid.side() == 3
            ? std::vector<unsigned>{0, 1, 2, 3, 4, 5, 6, 7, 8}
            : std::vector<unsigned>{0, 1, 2, 3, 6, 7, 4, 5, 8, 9, 12, 10, 11, 13, 14, 15};
    const bool is_turned = std::ranges::find(solved, 0U) - solved.begin() > std::ssize(solved) / 2;
    nibbles cells;
    for (const unsigned place : in_groups) {
      const unsigned home = is_turned ? grid.cells() - 1 - place : place;
      if (solved[home] == 0) continue;
      cells.flip(static_cast<unsigned>(face.size()), home);
      face.push_back(solved[home]);
    }
    return cells;
  }
};

}  // namespace sliding
