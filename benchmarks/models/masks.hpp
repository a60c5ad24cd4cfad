// Models that suit the lanes, each in another way. by_hand/masks.cpp has their recursions.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace models {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// Arithmetic. Langford pairs: the two copies of k have k others between them, longest first.
struct langford {
  u32 n;

  struct state {
    u32 free, distance;
  };

  state root() const { return {(1U << 2 * n) - 1, n + 1}; }
  static auto candidates(const state& s) { return backtrack::bits(s.free & s.free >> s.distance); }
  static bool feasible(const state& /*s*/, u32 /*slot*/) { return true; }
  static void apply(state& s, u32 slot) {
    s = {s.free ^ slot ^ slot << s.distance, s.distance - 1};
  }
  static bool is_solution(const state& s) { return s.free == 0; }
};

/// Arithmetic. Transversals of the cyclic Latin square: rooks that attack a wrapping diagonal too.
struct transversals {
  u32 n;
  u32 all = (1U << n) - 1;

  struct state {
    u32 columns, diagonals;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    return backtrack::bits(all & ~(s.columns | s.diagonals));
  }
  static bool feasible(const state& /*s*/, u32 /*cell*/) { return true; }
  void apply(state& s, u32 cell) const {
    const u32 taken = s.diagonals | cell;
    s = {s.columns | cell, (taken << 1 | taken >> (n - 1)) & all};
  }
  bool is_solution(const state& s) const { return s.columns == all; }
};

/// For `first`. Queens whose diagonals wrap round the board. An even size has no solution.
struct toroidal_queens {
  u32 n;
  u32 all = (1U << n) - 1;

  struct state {
    u32 columns, rising, falling;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    return backtrack::bits(all & ~(s.columns | s.rising | s.falling));
  }
  static bool feasible(const state& /*s*/, u32 /*square*/) { return true; }
  void apply(state& s, u32 square) const {
    const u32 up = s.rising | square;
    const u32 down = s.falling | square;
    s = {s.columns | square, (up << 1 | up >> (n - 1)) & all, (down >> 1 | down << (n - 1)) & all};
  }
  bool is_solution(const state& s) const { return s.columns == all; }
};

/// For `minimize` and `count_by`. Queens, each of which costs its distance from the main diagonal.
struct priced_queens {
  int n;
  u32 all = (1U << n) - 1;

  struct state {
    u32 columns, rising, falling;
    int row, price;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    return backtrack::bit_indices(all & ~(s.columns | s.rising | s.falling));
  }
  static bool feasible(const state& /*s*/, int /*column*/) { return true; }
  static void apply(state& s, int column) {
    const u32 square = 1U << column;
    s = {s.columns | square, (s.rising | square) << 1, (s.falling | square) >> 1, s.row + 1,
         s.price + std::abs(s.row - column)};
  }
  bool is_solution(const state& s) const { return s.row == n; }
  static int cost(const state& s) { return s.price; }

  /// At most one queen is on the diagonal.
  int lower_bound(const state& s) const { return s.price + n - s.row - 1; }
};

/// Masks from a table. Rooks on the allowed squares of each row.
struct rooks {
  u32 n;
  std::array<u32, 32> allowed{};

  explicit rooks(const std::vector<u64>& rows) : n{static_cast<u32>(rows.size())} {
    for (u32 row = 0; row < n; ++row) allowed[row] = static_cast<u32>(rows[row]);
  }

  struct state {
    u32 columns, row;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const { return backtrack::bits(allowed[s.row] & ~s.columns); }
  static bool feasible(const state& /*s*/, u32 /*square*/) { return true; }
  static void apply(state& s, u32 square) { s = {s.columns | square, s.row + 1}; }
  bool is_solution(const state& s) const { return s.row == n; }
};

/// 64-bit masks. Queens, in words that would hold a board of any size.
struct wide_queens {
  u64 all;

  struct state {
    u64 columns, rising, falling;
  };

  static state root() { return {}; }
  auto candidates(const state& s) const {
    return backtrack::bits(all & ~(s.columns | s.rising | s.falling));
  }
  static bool feasible(const state& /*s*/, u64 /*square*/) { return true; }
  static void apply(state& s, u64 square) {
    s = {s.columns | square, (s.rising | square) << 1, (s.falling | square) >> 1};
  }
  bool is_solution(const state& s) const { return s.columns == all; }
};

/// The squares next to `at` on a chessboard.
constexpr u64 around(u64 at) {
  return at << 8 | at >> 8 | (at << 1 & 0xfefefefefefefefe) | (at >> 1 & 0x7f7f7f7f7f7f7f7f);
}

/// 64-bit masks. Self-avoiding walks from the corner of a chessboard.
struct walks {
  u64 length;

  struct state {
    u64 visited, at, steps_left;
  };

  state root() const { return {1, 1, length}; }
  static auto candidates(const state& s) { return backtrack::bits(around(s.at) & ~s.visited); }
  static bool feasible(const state& /*s*/, u64 /*square*/) { return true; }
  static void apply(state& s, u64 square) { s = {s.visited | square, square, s.steps_left - 1}; }
  static bool is_solution(const state& s) { return s.steps_left == 0; }
};

/// bit_indices. Knight's paths over a whole board, from a corner.
struct knight_paths {
  u32 all;
  std::array<u32, 32> leaps{};

  knight_paths(int rows, int columns) : all{(1U << rows * columns) - 1} {
    for (int from = 0; from < rows * columns; ++from) {
      for (int to = 0; to < rows * columns; ++to) {
        const int area = (from / columns - to / columns) * (from % columns - to % columns);
        if (area == 2 || area == -2) leaps[static_cast<std::size_t>(from)] |= 1U << to;
      }
    }
  }

  struct state {
    u32 visited, at;
  };

  static state root() { return {1, 0}; }
  auto candidates(const state& s) const { return backtrack::bit_indices(leaps[s.at] & ~s.visited); }
  static bool feasible(const state& /*s*/, int /*square*/) { return true; }
  static void apply(state& s, int square) {
    s = {s.visited | 1U << square, static_cast<u32>(square)};
  }
  bool is_solution(const state& s) const { return s.visited == all; }
};

/// The lanes lose: a large state to move about, and a cheap test that rejects nearly every move.
/// Rows of numbers up to 4, offered up to 64, in which neighbours differ.
struct picky_rows {
  struct state {
    std::array<u32, 15> row;
    u32 length;
  };

  u32 length;

  static state root() { return {{1}, 1}; }
  static auto candidates(const state& /*s*/) { return backtrack::bit_indices(~u64{0}); }
  static bool feasible(const state& s, int index) {
    return index < 4 && u32(index) + 1 != s.row[s.length - 1];
  }
  static void apply(state& s, int index) { s.row[s.length++] = u32(index) + 1; }
  bool is_solution(const state& s) const { return s.length == length; }
};

}  // namespace models
