// Sudoku, by guessing as little as possible.
//
// A state is a grid with all deductions drawn, and the open cell with the fewest digits left. A
// move is a digit for that cell. Both ideas make the tree small: deductions fill most cells without
// a guess, and the guesses that remain are mostly between two.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <cstddef>
#include <cstdint>
#include <string>

#include "grid.hpp"

namespace sudoku {

/// Row by row: 1 to 9, or 0 for a blank.
using clues = std::array<std::uint8_t, 81>;

class puzzle {
 public:
  struct state {
    grid cells;
    std::size_t cell = 0;  ///< where to guess next
    bool possible = true;  ///< false only at the root, where the clues clash
  };

  explicit puzzle(const clues& given) {
    for (std::size_t cell = 0; cell < given.size(); ++cell) {
      if (given[cell] != 0) start_.cells.place(cell, given[cell] - 1U);
      identity_ = identity_ * 1'000'003 + given[cell];
    }
    start_.possible = settle(start_);
  }

  const state& root() const { return start_; }

  static auto candidates(const state& s) {
    return backtrack::bit_indices(s.possible ? s.cells.digits_at(s.cell) : 0);
  }

  static bool feasible(const state& /*s*/, int /*digit*/) { return true; }

  /// A guess can turn out wrong while its consequences are drawn, so this `apply` returns bool.
  static bool apply(state& s, int digit) {
    s.cells.place(s.cell, static_cast<std::size_t>(digit));
    return settle(s);
  }

  static bool is_solution(const state& s) { return s.possible && s.cells.is_full(); }

  static std::string move_label(const state& s, int digit) {
    return std::to_string(digit + 1) + " in row " + std::to_string(s.cell / 9 + 1) + ", column " +
           std::to_string(s.cell % 9 + 1);
  }

  /// It makes the move again, and looks at where the deductions have stopped.
  static std::string why_rejected(state s, int digit) {
    apply(s, digit);
    for (std::size_t cell = 0; cell < 81; ++cell) {
      if (s.cells.digits_at(cell) == 0)
        return "What follows from it leaves no digit for row " + std::to_string(cell / 9 + 1) +
               ", column " + std::to_string(cell % 9 + 1) + '.';
    }
    const std::size_t above = s.cells.stuck_at() / 9 * 3;
    return "What follows from it leaves no way to place the three " +
           std::to_string(s.cells.stuck_at() % 9 + 1) + "s of rows " + std::to_string(above + 1) +
           " to " + std::to_string(above + 3) + '.';
  }

  /// A checkpoint of other clues is refused.
  std::uint64_t checkpoint_identity() const { return identity_; }

 private:
  static bool settle(state& s) {
    if (!s.cells.deduce()) return false;
    if (!s.cells.is_full()) s.cell = s.cells.tightest_cell();
    return true;
  }

  state start_;
  std::uint64_t identity_ = 0;
};

}  // namespace sudoku
