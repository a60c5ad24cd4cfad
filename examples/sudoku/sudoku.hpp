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

  explicit puzzle(const clues& given) : given_{given} {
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
    return std::to_string(digit + 1) + " in " + place_of(s.cell);
  }

  /// It makes the move again, and looks at where the deductions have stopped.
  static std::string why_rejected(state s, int digit) {
    apply(s, digit);
    return "What follows from it leaves " + dead_end_of(s.cells);
  }

  std::string root_note(const state& s) const {
    if (is_solution(s))
      return "Deduction alone fills the grid from the clues, so there is nothing to guess.";
    if (s.possible) return "";
    for (std::size_t a = 0; a < 81; ++a) {
      for (std::size_t b = a + 1; b < 81 && given_[a] != 0; ++b) {
        const bool share_a_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if (given_[a] == given_[b] && (a / 9 == b / 9 || a % 9 == b % 9 || share_a_box))
          return "The clues clash: " + place_of(a) + " and " + place_of(b) + " are both " +
                 std::to_string(given_[a]) + '.';
      }
    }
    return "What follows from the clues leaves " + dead_end_of(s.cells);
  }

  const clues& given() const { return given_; }

  /// A checkpoint of other clues is refused.
  std::uint64_t checkpoint_identity() const { return identity_; }

 private:
  static std::string place_of(std::size_t cell) {
    return "row " + std::to_string(cell / 9 + 1) + ", column " + std::to_string(cell % 9 + 1);
  }

  static std::string dead_end_of(const grid& cells) {
    for (std::size_t cell = 0; cell < 81; ++cell) {
      if (cells.digits_at(cell) == 0) return "no digit for " + place_of(cell) + '.';
    }
    const std::size_t above = cells.stuck_at() / 9 * 3;
    return "no way to place the three " + std::to_string(cells.stuck_at() % 9 + 1) + "s of rows " +
           std::to_string(above + 1) + " to " + std::to_string(above + 3) + '.';
  }

  static bool settle(state& s) {
    if (!s.cells.deduce()) return false;
    if (!s.cells.is_full()) s.cell = s.cells.tightest_cell();
    return true;
  }

  clues given_;
  state start_;
  std::uint64_t identity_ = 0;
};

}  // namespace sudoku
