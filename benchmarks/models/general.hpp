// Models that the lanes can't take. by_hand/general.cpp has their recursions.
#pragma once

#include <algorithm>
#include <array>
#include <backtrack/bits.hpp>
#include <backtrack/integers.hpp>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <random>
#include <range/v3/view/iota.hpp>
#include <utility>
#include <vector>

namespace models {

/// An interval with a costly test. Costas arrays: no two pairs of dots are the same vector apart.
struct costas {
  int n;

  struct state {
    std::array<std::int8_t, 15> column;
    std::uint8_t rows;
  };

  static state root() { return {}; }
  auto candidates(const state& /*s*/) const { return ranges::views::iota(0, n); }
  static bool feasible(const state& s, int column) {
    const std::size_t rows = s.rows;
    for (std::size_t row = 0; row < rows; ++row) {
      if (s.column[row] == column) return false;
    }
    for (std::size_t apart = 1; apart < rows; ++apart) {
      const int shift = column - s.column[rows - apart];
      for (std::size_t row = apart; row < rows; ++row) {
        if (s.column[row] - s.column[row - apart] == shift) return false;
      }
    }
    return true;
  }
  static void apply(state& s, int column) { s.column[s.rows++] = static_cast<std::int8_t>(column); }
  bool is_solution(const state& s) const { return s.rows == n; }
};

/// A large copied state. Latin squares whose first row is in order.
struct latin_squares {
  std::size_t n;

  struct state {
    std::array<std::array<int, 8>, 8> symbol;
    std::array<unsigned, 8> in_row, in_column;
    std::size_t row, column;
  };

  state root() const {
    state s{};
    for (int symbol = 0; s.row == 0; ++symbol) apply(s, symbol);
    return s;
  }
  auto candidates(const state& s) const {
    return backtrack::bit_indices(~(s.in_row[s.row] | s.in_column[s.column]) & ((1U << n) - 1));
  }
  static bool feasible(const state& /*s*/, int /*symbol*/) { return true; }
  void apply(state& s, int symbol) const {
    s.symbol[s.row][s.column] = symbol;
    s.in_row[s.row] |= 1U << symbol;
    s.in_column[s.column] |= 1U << symbol;
    if (++s.column == n) {
      s.column = 0;
      ++s.row;
    }
  }
  bool is_solution(const state& s) const { return s.row == n; }
};

/// Candidates in a returned vector. Knight's paths over a square board, from every square.
struct knight_tours {
  int n;

  struct state {
    std::uint64_t visited;
    int at, length;
  };

  static state root() { return {}; }
  std::vector<int> candidates(const state& s) const {
    constexpr std::array<std::array<int, 2>, 8> leaps{
        {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};
    std::vector<int> squares;
    squares.reserve(leaps.size());
    for (int square = 0; s.length == 0 && square < n * n; ++square)
      squares.push_back(square / n * 8 + square % n);
    if (s.length == 0) return squares;
    for (const auto [down, across] : leaps) {
      const int row = s.at / 8 + down;
      const int column = s.at % 8 + across;
      if (row >= 0 && row < n && column >= 0 && column < n) squares.push_back(row * 8 + column);
    }
    return squares;
  }
  static bool feasible(const state& s, int square) { return (s.visited >> square & 1) == 0; }
  static void apply(state& s, int square) {
    s = {s.visited | std::uint64_t{1} << square, square, s.length + 1};
  }
  bool is_solution(const state& s) const { return s.length == n * n; }
};

/// A search for one solution, with strong pruning (POJ-1011). Pieces must make up sticks of one
/// length. A move adds a piece to the stick in hand, and those of a stick come longest first.
struct sticks {
  std::vector<int> pieces = std::vector<int>(60);  ///< longest first
  int length = 101;

  /// These pieces have the right total, but no solution.
  sticks() {
    std::mt19937 random{7};
    for (int& each : pieces) each = 20 + static_cast<int>(random() % 31);
    std::ranges::sort(pieces, std::greater{});
  }

  struct state {
    std::uint64_t used;
    int gap;   ///< of the stick in hand
    int from;  ///< the first piece that it may take
  };

  int count() const { return static_cast<int>(pieces.size()); }
  int piece(int i) const { return pieces[static_cast<std::size_t>(i)]; }

  state root() const { return {0, length, 0}; }

  /// A new stick starts with the longest piece that is left.
  auto candidates(const state& s) const {
    const int first = std::countr_one(s.used);
    return s.gap == length ? backtrack::integers(first, first + 1)
                           : backtrack::integers(s.from, count());
  }

  /// Of equal pieces, only the first that is left counts.
  bool feasible(const state& s, int i) const {
    if ((s.used >> i & 1) != 0 || piece(i) > s.gap) return false;
    return i == 0 || piece(i - 1) != piece(i) || (s.used >> (i - 1) & 1) != 0;
  }
  void apply(state& s, int i) const {
    s = {s.used | std::uint64_t{1} << i, s.gap == piece(i) ? length : s.gap - piece(i), i + 1};
  }
  bool is_solution(const state& s) const { return s.used + 1 == std::uint64_t{1} << count(); }
};

/// A keyed count. Domino tilings of a square, cell by cell.
struct dominoes {
  std::uint32_t n;

  struct state {
    std::uint32_t cell;     ///< the first that is not covered
    std::uint32_t covered;  ///< from that cell on
  };

  static state root() { return {}; }
  static auto candidates(const state& /*s*/) { return ranges::views::iota(0, 2); }
  bool feasible(const state& s, int upright) const {
    return upright != 0 ? s.cell + n < n * n : s.cell % n + 1 < n && (s.covered & 2) == 0;
  }
  void apply(state& s, int upright) const {
    s.covered |= upright != 0 ? 1U << n | 1 : 3;
    const auto passed = static_cast<std::uint32_t>(std::countr_one(s.covered));
    s = {s.cell + passed, s.covered >> passed};
  }
  bool is_solution(const state& s) const { return s.cell == n * n; }
  static std::uint64_t key(const state& s) { return std::uint64_t{s.cell} << 32 | s.covered; }
};

/// Branch and bound. The shortest ruler whose marks are all different distances apart. A move is
/// the gap to the next mark, and the first gap is less than the last, which skips mirror images.
struct golomb {
  using distances = backtrack::mask128;

  /// By the number of gaps, for the shorter rulers that the rest of a ruler must be.
  static constexpr std::array shortest{0, 1, 3, 6, 11, 17, 25, 34, 44, 55, 72};

  int marks;

  struct state {
    distances to_last;  ///< from each mark to the last
    distances used;
    int placed, length, first_gap;
  };

  static state root() { return {1, 0, 1, 0, 0}; }
  static auto candidates(const state& s) { return ranges::views::iota(1, 128 - s.length); }
  bool feasible(const state& s, int gap) const {
    return (s.to_last << gap & s.used) == 0 && (s.placed + 1 < marks || gap > s.first_gap);
  }
  static void apply(state& s, int gap) {
    s = {s.to_last << gap | 1, s.used | s.to_last << gap, s.placed + 1, s.length + gap,
         s.placed == 1 ? gap : s.first_gap};
  }
  bool is_solution(const state& s) const { return s.placed == marks; }
  static int cost(const state& s) { return s.length; }
  int lower_bound_from(const state& s, int gap) const {
    return s.length + gap + shortest[static_cast<std::size_t>(marks - s.placed - 1)];
  }
};

/// At every node, nine tenths of the leaves lie under the first child.
struct lopsided {
  std::uint64_t leaves;

  std::uint64_t root() const { return leaves; }
  static auto candidates(std::uint64_t /*below*/) { return ranges::views::iota(0, 2); }
  static bool feasible(std::uint64_t /*below*/, int /*side*/) { return true; }
  static void apply(std::uint64_t& below, int side) {
    below = side == 0 ? below - (below + 9) / 10 : (below + 9) / 10;
  }
  static bool is_solution(std::uint64_t below) { return below == 1; }
};

/// Redelmeier's count of the fixed polyominoes. A state is the cells next to it that have been
/// offered, in that order, and a move takes one of those after the last one taken. Most nodes are
/// leaves.
struct polyominoes {
  static constexpr std::size_t row = 64;

  struct state {
    std::array<std::uint16_t, 64> offered{row + row / 2};
    std::array<std::size_t, 24> first{0};  ///< by size: of the offered cells that may be taken
    std::array<std::size_t, 24> end{1};
    std::array<bool, 24 * row> is_offered{};
    std::size_t size = 0;
  };

  static state root() {
    state made;
    std::fill_n(made.is_offered.begin(), made.offered[0] + 1,
                true);  // the first cell is the lowest
    return made;
  }
  static auto candidates(const state& s) {
    return ranges::views::iota(static_cast<unsigned>(s.first[s.size]),
                               static_cast<unsigned>(s.end[s.size]));
  }
  static bool feasible(const state& /*s*/, unsigned /*place*/) { return true; }
  void apply(state& s, unsigned place) const {
    std::size_t end = s.end[s.size];
    if (++s.size < cells) {
      const std::size_t cell = s.offered[place];
      for (const std::size_t next : {cell + 1, cell - 1, cell + row, cell - row}) {
        if (!std::exchange(s.is_offered[next], true))
          s.offered[end++] = static_cast<std::uint16_t>(next);
      }
    }
    s.first[s.size] = place + 1;
    s.end[s.size] = end;
  }
  static void undo(state& s, unsigned /*place*/) {
    for (std::size_t i = s.end[s.size - 1]; i < s.end[s.size]; ++i)
      s.is_offered[s.offered[i]] = false;
    --s.size;
  }
  bool is_solution(const state& s) const { return s.size == cells; }

  std::size_t cells;
};

}  // namespace models
