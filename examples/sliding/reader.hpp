// Reads sliding puzzles.
#pragma once

#include <algorithm>
#include <backtrack/cli/errors.hpp>
#include <optional>
#include <sstream>
#include <string>

#include "../grids/reader.hpp"
#include "goal.hpp"

namespace sliding {

inline const grids::format file_format{
    .sides = {3, 4}, .is_numbered = true, .has_goals = true, .advice = [](std::size_t) {
      return "only square puzzles are solved: a row needs 3 or 4, and a puzzle 9 or 16";
    }};

/// The blank may also be the number after the last tile. Throws input_error.
inline layout layout_of(const grids::grid& written) {
  const auto cells = static_cast<unsigned>(written.cells.size());
  layout tiles;
  for (const std::string& cell : written.cells) {
    const bool is_blank = grids::is_blank(cell) || grids::has_only(cell, "xX");
    const std::optional<unsigned> number =
        is_blank ? 0 : backtrack::cli::to_number(cell, 0U, cells);
    if (!number)
      written.fail(tiles.size(), "a tile must be a number below " + std::to_string(cells) +
                                     " in a square of this size, not " +
                                     backtrack::cli::quote(cell));
    const unsigned tile = *number % cells;
    if (std::ranges::count(tiles, tile) > 0)
      written.fail(tiles.size(),
                   (tile == 0 ? "the blank" : "the tile " + cell) + " is there twice");
    tiles.push_back(tile);
  }
  return tiles;
}

/// The value of `--goal`, for a puzzle of that side. Throws usage_error.
inline layout goal_named(const std::string& text, std::size_t side) {
  if (backtrack::cli::lower_case(text) == "spiral") return spiral(side);
  try {
    std::istringstream in{text};
    backtrack::cli::line_reader lines{in};
    const std::optional<grids::grid> written = grids::reader{lines, file_format}.next();
    if (written && written->side == side && written->goal.empty()) return layout_of(*written);
  } catch (const backtrack::cli::input_error&) {  // NOLINT(bugprone-empty-catch): it has no line
  }
  throw backtrack::cli::usage_error{"--goal needs `spiral`, or the numbers from 0 to " +
                                    std::to_string(side * side - 1) + " in any order"};
}

}  // namespace sliding
