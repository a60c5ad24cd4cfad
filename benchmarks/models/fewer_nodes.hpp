// Models for `shortest` and `count_by_depth`.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace models {

/// The 15-puzzle with the Manhattan distance. A move is the cell to which the blank goes.
struct fifteen {
  std::array<unsigned, 16> start;
  std::array<std::uint16_t, 16> neighbours{};
  std::array<std::array<std::int8_t, 16>, 16> distance{};  ///< by tile and cell

  explicit fifteen(const std::array<unsigned, 16>& tiles) : start{tiles} {
    for (unsigned a = 0; a < 16; ++a) {
      for (unsigned b = 0; b < 16; ++b) {
        const int apart = std::abs(int(a / 4) - int(b / 4)) + std::abs(int(a % 4) - int(b % 4));
        if (apart == 1) neighbours[a] |= static_cast<std::uint16_t>(1U << b);
        if (a > 0) distance[a][b] = static_cast<std::int8_t>(apart);
      }
    }
  }

  struct state {
    std::uint64_t tiles;  ///< four bits for each cell
    unsigned blank, came_from;
    int manhattan;
  };

  state root() const {
    state s{0, 0, 16, 0};
    for (unsigned cell = 0; cell < 16; ++cell) {
      s.tiles |= std::uint64_t{start[cell]} << 4 * cell;
      s.manhattan += distance[start[cell]][cell];
      if (start[cell] == 0) s.blank = cell;
    }
    return s;
  }
  auto candidates(const state& s) const {
    return backtrack::bit_indices(neighbours[s.blank] & ~(1U << s.came_from));
  }
  static bool feasible(const state& /*s*/, int /*cell*/) { return true; }
  void apply(state& s, int move) const {
    const auto cell = static_cast<unsigned>(move);
    const std::uint64_t tile = s.tiles >> 4 * cell & 15;
    s = {s.tiles ^ tile << 4 * cell ^ tile << 4 * s.blank, cell, s.blank,
         s.manhattan + distance[tile][s.blank] - distance[tile][cell]};
  }
  static bool is_solution(const state& s) { return s.manhattan == 0; }
  static int fewest_moves(const state& s) { return s.manhattan; }
};

/// The same tree, written for the lanes: fields of one size, and arithmetic in place of tables.
struct fifteen_for_lanes {
  struct state {
    int home_rows, home_columns;  ///< two bits for each cell, of the tile that is there
    int blank, came_from, manhattan;
  };

  state start;

  explicit fifteen_for_lanes(const fifteen& puzzle)
      : start{0, 0, static_cast<int>(puzzle.root().blank), 16, puzzle.root().manhattan} {
    for (int cell = 0; const unsigned tile : puzzle.start) {
      start.home_rows |= static_cast<int>(tile / 4) << 2 * cell;
      start.home_columns |= static_cast<int>(tile % 4) << 2 * cell++;
    }
  }

  state root() const { return start; }
  static auto candidates(const state& s) {
    const unsigned at = 1U << s.blank;
    const unsigned around = (at << 4 & 0xffff) | at >> 4 | (at << 1 & 0xeeee) | (at >> 1 & 0x7777);
    return backtrack::bit_indices(around & ~(1U << s.came_from));
  }
  static bool feasible(const state& /*s*/, int /*cell*/) { return true; }
  static void apply(state& s, int cell) {
    const int row = s.home_rows >> 2 * cell & 3;
    const int column = s.home_columns >> 2 * cell & 3;
    const auto distance = [&](int from) {
      return std::abs(row - (from >> 2)) + std::abs(column - (from & 3));
    };
    s = {s.home_rows ^ row << 2 * cell ^ row << 2 * s.blank,
         s.home_columns ^ column << 2 * cell ^ column << 2 * s.blank, cell, s.blank,
         s.manhattan + distance(s.blank) - distance(cell)};
  }
  static bool is_solution(const state& s) { return s.manhattan == 0; }
  static int fewest_moves(const state& s) { return s.manhattan; }
};

/// The sets of squares of a chessboard of which no two are side by side. A move adds a later
/// square, so a set's depth is its size.
struct independent_sets {
  static constexpr bool extend_solutions = true;

  static std::uint64_t root() { return ~std::uint64_t{0}; }
  static auto candidates(std::uint64_t free) { return backtrack::bits(free); }
  static bool feasible(std::uint64_t /*free*/, std::uint64_t /*square*/) { return true; }
  static void apply(std::uint64_t& free, std::uint64_t square) {
    free &= ~((square - 1) | square | (square << 1 & 0xfefefefefefefefe) | square << 8);
  }
  static bool is_solution(std::uint64_t /*free*/) { return true; }
  static std::uint64_t key(std::uint64_t free) { return free; }
};

}  // namespace models
