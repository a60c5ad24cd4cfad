// The ways to print a grid.
#pragma once

#include <bit>
#include <cstddef>
#include <ostream>
#include <string>

#include "sudoku.hpp"

namespace sudoku {

/// 81 digits, with `.` for a cell that isn't decided.
inline std::string digits_of(const grid& cells) {
  std::string text(81, '.');
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    const unsigned digits = cells.digits_at(cell);
    if (std::has_single_bit(digits)) text[cell] = static_cast<char>('1' + std::countr_zero(digits));
  }
  return text;
}

inline std::string digits_of(const clues& given) {
  std::string text;
  for (const int digit : given) text += digit == 0 ? '.' : static_cast<char>('0' + digit);
  return text;
}

/// Nine rows with rules between the boxes, and an empty line. The reader takes it back.
inline void draw(std::ostream& out, const std::string& text) {
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    if (cell == 27 || cell == 54) out << "------+-------+------\n";
    out << text[cell] << (cell % 9 == 8 ? "\n" : cell % 3 == 2 ? " | " : " ");
  }
  out << '\n';
}

/// For a picture of the tree. Its root also shows the clues.
inline void describe(std::ostream& out, const puzzle& whole, const puzzle::state& s) {
  if (digits_of(s.cells) == digits_of(whole.root().cells)) {
    draw(out << "The clues:\n", digits_of(whole.given()));
    if (!s.possible) return;
    out << "After deduction:\n";
  }
  draw(out, digits_of(s.cells));
}

}  // namespace sudoku
