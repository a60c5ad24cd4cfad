// A slitherlink: draw one loop along the lines of a grid, so that each digit says how many sides of
// its cell the loop uses. The unknown is not the loop, but which cells lie inside it. They make a
// loop if they are in one piece, and so is the outside.
#include <backtrack/constraints.hpp>
#include <backtrack/solutions.hpp>
#include <cstddef>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace cp = backtrack::cp;

int main() {
  const std::vector<std::string> digits{
      ".3.2..2", "..1.32.", "...2..3", "....2..", "21.2.3.", "..2...1", "3.13.3.",
  };
  const std::size_t height = digits.size() + 2;  // with a margin of cells that are outside
  const std::size_t width = digits[0].size() + 2;

  cp::model m;
  const std::vector<cp::boolean> inside = m.booleans(height * width);
  std::vector<cp::condition> outside;
  std::vector<std::pair<int, int>> neighbours;
  for (std::size_t cell = 0; cell < inside.size(); ++cell) {
    const std::size_t row = cell / width;
    const std::size_t column = cell % width;
    outside.push_back(!inside[cell]);
    if (row > 0) neighbours.emplace_back(cell, cell - width);
    if (column > 0) neighbours.emplace_back(cell, cell - 1);

    if (row == 0 || row == height - 1 || column == 0 || column == width - 1) {
      m.require(outside[cell]);
    } else if (const char digit = digits[row - 1][column - 1]; digit != '.') {
      cp::expression sides;
      for (const std::size_t next : {cell - width, cell - 1, cell + 1, cell + width})
        sides += inside[cell] ^ inside[next];
      m.require(sides == digit - '0');
    }
  }
  m.require(cp::connected(inside, neighbours) && cp::connected(outside, neighbours));
  m.require(cp::sum(inside) > 0);

  for (const cp::assignment& found : backtrack::solutions(m)) {
    for (std::size_t row = 1; row + 1 < height; ++row) {
      for (std::size_t column = 1; column + 1 < width; ++column)
        std::cout << (found[inside[row * width + column]] == 1 ? '#' : '.');
      std::cout << '\n';
    }
  }
}
