// Reads one square, and works out which symbols it is written in.
#pragma once

#include <algorithm>
#include <cctype>
#include <set>
#include <string>
#include <vector>

#include "../grids/reader.hpp"
#include "square.hpp"

namespace latin_square {

/// What the numbers from 1 are written as.
using alphabet = std::vector<std::string>;

struct written_square {
  square numbers;
  alphabet symbols;
};

/// Those that a square may have, the likeliest first. 0 is a symbol if blanks are written
/// otherwise.
inline std::vector<alphabet> alphabets_for(const grids::grid& given) {
  const bool is_lower =
      std::ranges::any_of(given.cells, [](auto& c) { return c >= "a" && c != "x"; });
  const std::string_view characters =
      is_lower ? "0123456789abcdefghijklmnopqrstuvwxyz" : "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const bool from_zero =
      std::ranges::any_of(given.cells, grids::is_blank) && std::ranges::count(given.cells, "0") > 0;
  std::vector<alphabet> made;
  for (const std::size_t first : from_zero ? std::vector{0U, 1U, 10U} : std::vector{1U, 10U}) {
    if (first < 10) made.emplace_back();
    for (std::size_t i = 0; first < 10 && i < given.side; ++i)
      made.back().push_back(std::to_string(first + i));
    made.push_back(grids::unpacked({std::string{characters.substr(first, given.side)}}));
  }
  std::set<std::string> letters;  // any will do, if all occur
  for (const std::string& cell : given.cells) {
    if (cell.size() == 1 && characters.find(cell, 10) < characters.size()) letters.insert(cell);
  }
  made.emplace_back(letters.begin(), letters.end());
  std::erase_if(made, [&](const alphabet& each) { return each.size() != given.side; });
  return made;
}

/// The number that `cell` stands for, which may be `blank`; or -1.
inline int number_of(std::string cell, const alphabet& symbols) {
  if (cell.size() == 2 && cell[0] == '0') cell.erase(0, 1);
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  const auto found = std::ranges::find_if(symbols, [&](const std::string& symbol) {
    return std::ranges::equal(symbol, cell, {}, lower, lower);
  });
  if (found != symbols.end()) return static_cast<int>(found - symbols.begin()) + 1;
  return grids::is_blank(cell) || grids::has_only(cell, "0xX") ? blank : -1;
}

/// Throws input_error.
inline written_square read_square(backtrack::cli::line_reader& lines) {
  lines.treat_spaces_as(backtrack::cli::spaces::separators);
  grids::reader squares{lines, {}};
  const std::optional<grids::grid> given = squares.next();
  if (!given) lines.fail("there is no square");
  if (const auto second = squares.next())
    second->fail(0, "this starts a second square; a file holds one");

  const auto misfits = [&](const alphabet& symbols) {
    return std::ranges::count_if(given->cells,
                                 [&](auto& cell) { return number_of(cell, symbols) < 0; });
  };
  written_square read{square(given->side), std::ranges::min(alphabets_for(*given), {}, misfits)};
  for (std::size_t i = 0; const std::string& cell : given->cells) {
    std::vector<int>& row = read.numbers[i / given->side];
    const int number = number_of(cell, read.symbols);
    if (number < 0)
      given->fail(i, "a cell must be a blank, or from " + read.symbols.front() + " to " +
                         read.symbols.back() + ", not " + backtrack::cli::quote(cell));
    if (cell == "0" && number != blank && std::ranges::count(row, number) > 0)
      given->fail(
          i, "0 may be a blank or a symbol that is in this row twice; write all blanks in one way");
    row.push_back(number);
    ++i;
  }
  return read;
}

}  // namespace latin_square
