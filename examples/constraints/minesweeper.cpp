// An expert minesweeper position: how likely is each covered cell to hide a mine?
#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <string_view>
#include <vector>

namespace cp = backtrack::cp;

int main() {
  // A digit is an open cell, and counts the mines around it.
  // clang-format off
  const std::vector<std::string_view> board{
      ".........1.1..................",
      "...............2..............",
      "..1......1.........3........2.",
      "..........................2...",
      ".....33112.3..................",
      "......10012.2............1....",
      ".....2100012......3...........",
      "...2.1000001..................",
      ".....2100001............2.....",
      "......211001.........3........",
      ".4......2111.....2............",
      "...5..........................",
      ".....2........................",
      ".................4............",
      "...............2.....3........",
      "....1........................."};
  // clang-format on
  const std::size_t width = board[0].size();

  cp::model m;
  const std::vector<cp::boolean> mine = m.booleans(board.size() * width);
  m.require(cp::sum(mine) == 99);
  for (std::size_t cell = 0; cell < mine.size(); ++cell) {
    const std::size_t row = cell / width;
    const std::size_t column = cell % width;
    if (board[row][column] == '.') continue;
    cp::expression around;
    for (std::size_t r = row > 0 ? row - 1 : 0; r < std::min(row + 2, board.size()); ++r) {
      for (std::size_t c = column > 0 ? column - 1 : 0; c < std::min(column + 2, width); ++c)
        around += mine[r * width + c];
    }
    m.require(!mine[cell] && around == board[row][column] - '0');
  }

  const cp::value_counts layouts = cp::marginals(m).value;
  std::cout << layouts.total << " layouts; the chance of a mine, in percent:\n";
  for (std::size_t cell = 0; cell < mine.size(); ++cell) {
    const auto& by_value = layouts.counts[mine[cell]];
    const backtrack::big_count with_mine = by_value.contains(1) ? by_value.at(1) : 0;
    if (board[cell / width][cell % width] == '.') {
      std::cout << std::setw(4) << (200 * with_mine / layouts.total + 1) / 2;  // rounded
    } else {
      std::cout << "   -";
    }
    if (cell % width == width - 1) std::cout << '\n';
  }
}
