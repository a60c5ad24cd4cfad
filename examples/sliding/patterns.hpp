// A lower bound on the moves that are left, from additive pattern databases.
//
// Split the tiles into groups of five. For each way to place one group, a table says how many moves
// would bring it home if there were no other tiles. A move shifts a tile of only one group, so the
// groups' numbers add up to a bound. With groups of one tile, this would be the Manhattan distance.
#pragma once

#include <algorithm>
#include <array>
#include <backtrack/bits.hpp>
#include <cstdint>
#include <vector>

#include "frame.hpp"

namespace sliding {

class patterns {
 public:
  /// Tiles are numbered from 0 here, and `homes` has the cell of each. A group is five in a row.
  patterns(const frame& grid, nibbles homes) {
    for (unsigned group = 0; group < tables_.size(); ++group) {
      const unsigned tiles = std::clamp(grid.cells() - 1, 5 * group, 5 * group + 5) - 5 * group;
      tables_[group] = distances(grid, {homes.bits >> 20 * group & group_mask}, tiles);
    }
  }

  /// `places` has the cell of each tile.
  int fewest_moves(nibbles places) const {
    return tables_[0][places.bits & group_mask] + tables_[1][places.bits >> 20 & group_mask] +
           tables_[2][places.bits >> 40];
  }

 private:
  static constexpr std::uint64_t group_mask = (1 << 20) - 1;
  static constexpr std::uint8_t unreached = 255;

  /// Breadth first from home.
  static std::vector<std::uint8_t> distances(const frame& grid, nibbles home, unsigned tiles) {
    std::vector<std::uint8_t> moves(std::size_t{1} << 4 * tiles, unreached);
    std::vector<nibbles> queue{home};
    moves[home.bits] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const nibbles places = queue[next];
      unsigned taken = 0;
      for (unsigned tile = 0; tile < tiles; ++tile) taken |= 1U << places[tile];
      for (unsigned tile = 0; tile < tiles; ++tile) {
        for (const int way : backtrack::bit_indices(grid.ways_from(places[tile]))) {
          const unsigned to = grid.neighbour(places[tile], way);
          nibbles moved = places;
          moved.flip(tile, places[tile] ^ to);
          if ((taken >> to & 1) != 0 || moves[moved.bits] != unreached) continue;
          moves[moved.bits] = static_cast<std::uint8_t>(moves[places.bits] + 1);
          queue.push_back(moved);
        }
      }
    }
    return moves;
  }

  std::array<std::vector<std::uint8_t>, 3> tables_;
};

}  // namespace sliding
