// Reads sudokus.
#pragma once

#include <cstdint>
#include <string>

#include "../grids/reader.hpp"
#include "sudoku.hpp"

namespace sudoku {

inline std::string advice_on(std::size_t cells) {
  std::string needed = "a row needs 9 and a puzzle 81";
  if (cells == 10) return needed + "; if the rows have labels, remove those";
  for (const std::size_t side : {4U, 6U, 12U, 16U, 25U, 36U}) {
    if (cells == side || (cells == side * side && side > 9))
      return needed + "; this seems to be a " + std::to_string(side) + " by " +
             std::to_string(side) +
             " sudoku, and `latin_square --boxes` takes 4, 16, 25 and larger squares";
  }
  return needed;
}

inline const grids::format file_format{.sides = {9}, .advice = advice_on};

/// Throws input_error.
inline clues clues_of(const grids::grid& written) {
  clues given{};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const std::string& cell = written.cells[i];
    if (cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9') {
      given[i] = static_cast<std::uint8_t>(cell[0] - '0');
    } else if (cell[0] != '.' && !grids::is_blank(cell) && !grids::has_only(cell, "xX")) {
      written.fail(i, "a cell must be a digit or a blank, not " + backtrack::cli::quote(cell));
    }
  }
  return given;
}

}  // namespace sudoku
