// The 8-puzzle and the 15-puzzle: slide tiles into the blank until they are all home.
//
// A state is the tile in each cell, the cell of each tile, and the blank. A move is a direction in
// which the blank goes. The tree has no bottom, so this is a problem for `shortest`.
#pragma once

#include <algorithm>
#include <array>
#include <backtrack/bits.hpp>
#include <cstddef>
#include <string>

#include "goal.hpp"

namespace sliding {

struct puzzle {
  const goal& target;
  layout start;

  struct position {
    nibbles tiles;   ///< by cell; 0 in the blank's
    nibbles places;  ///< by tile
    unsigned blank;
    unsigned way_back;  ///< a bit for the direction that would take the last move back
  };

  position root() const {
    position p{};
    for (unsigned cell = 0; cell < start.size(); ++cell) {
      const auto tile =
          static_cast<unsigned>(std::ranges::find(target.face, start[cell]) - target.face.begin());
      if (start[cell] == 0) {
        p.blank = cell;
      } else {
        p.tiles.flip(cell, tile);
        p.places.flip(tile, cell);
      }
    }
    return p;
  }

  /// Longer cycles than there and back are rare, so a `key` would cost more time than it saves.
  auto candidates(const position& p) const {
    return backtrack::bit_indices(target.grid.ways_from(p.blank) & ~p.way_back);
  }

  static bool feasible(const position& /*p*/, int /*way*/) { return true; }

  void apply(position& p, int way) const {
    const unsigned from = target.grid.neighbour(p.blank, way);
    const unsigned tile = p.tiles[from];
    p.tiles.flip(from, tile);
    p.tiles.flip(p.blank, tile);
    p.places.flip(tile, from ^ p.blank);
    p.blank = from;
    p.way_back = 8U >> way;
  }

  bool is_solution(const position& p) const { return p.places.bits == target.homes.bits; }

  /// It may be too low, but never too high. The closer it is, the fewer the nodes.
  int fewest_moves(const position& p) const { return target.estimate.fewest_moves(p.places); }

  static std::string move_label(const position& /*p*/, int way) {
    constexpr std::array names{"blank up", "blank left", "blank right", "blank down"};
    return names.at(static_cast<std::size_t>(way));
  }
};

}  // namespace sliding
