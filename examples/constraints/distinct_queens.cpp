// Counts the ways to place N queens, where boards that are turns or mirror images of each other
// count as one.
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <utility>
#include <vector>

namespace cp = backtrack::cp;

int main() {
  constexpr int n = 12;
  cp::model m;
  const std::vector<cp::variable> columns = m.variables(n, 0, n - 1);  // of each row's queen
  std::vector<cp::expression> rising;
  std::vector<cp::expression> falling;
  for (int row = 0; const cp::variable& column : columns) {
    rising.push_back(column + row);
    falling.push_back(column - row++);
  }
  m.require(cp::all_different(columns) && cp::all_different(rising) && cp::all_different(falling));

  // Each says where a queen goes. The other five symmetries of a square follow from these two.
  const cp::symmetry turn = [](std::size_t row, std::int64_t column) {
    return std::pair{column, n - 1 - row};
  };
  const cp::symmetry mirror = [](std::size_t row, std::int64_t column) {
    return std::pair{row, n - 1 - column};
  };
  std::cout << cp::count_distinct(m, columns, {turn, mirror}).value << '\n';
}
