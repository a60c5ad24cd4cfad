// A slitherlink: draw one loop along the lines of a grid, so that each digit says how many sides of
// its cell the loop uses. Each side is an edge between two corners, and a Boolean says if it is
// used.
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
  const std::size_t width = digits[0].size() + 1;  // in corners
  const std::size_t corners = (digits.size() + 1) * width;

  cp::model m;
  std::vector<cp::boolean> used;
  std::vector<std::pair<int, int>> edges;
  const auto add_edge = [&](std::size_t from, std::size_t to) {
    edges.emplace_back(from, to);
    return cp::expression{used.emplace_back(m.boolean())};
  };
  std::vector<cp::expression> right(corners);  // by corner; 0 where there is no such edge
  std::vector<cp::expression> down(corners);
  for (std::size_t corner = 0; corner < corners; ++corner) {
    if (corner % width + 1 < width) right[corner] = add_edge(corner, corner + 1);
    if (corner + width < corners) down[corner] = add_edge(corner, corner + width);
  }
  m.require(cp::single_loop(used, edges));

  for (std::size_t row = 0; row < digits.size(); ++row) {
    for (std::size_t corner = row * width; const char digit : digits[row]) {
      if (digit != '.')
        m.require(right[corner] + down[corner] + down[corner + 1] + right[corner + width] ==
                  digit - '0');
      ++corner;
    }
  }

  // A cell is inside the loop if an odd number of its edges lie to the left.
  for (const cp::assignment& found : backtrack::solutions(m)) {
    for (std::size_t row = 0; row < digits.size(); ++row) {
      cp::expression crossings;
      for (std::size_t column = 0; column + 1 < width; ++column) {
        crossings += down[row * width + column];
        std::cout << (found[crossings] % 2 == 1 ? '#' : '.');
      }
      std::cout << '\n';
    }
  }
}
