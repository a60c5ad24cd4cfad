// Makes a sudoku. It starts from a random full grid, and takes the clues away one by one, but puts
// back each without which there would be a second solution.
#include <array>
#include <backtrack/constraints.hpp>
#include <backtrack/count.hpp>
#include <backtrack/restarts.hpp>
#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

namespace cp = backtrack::cp;

int main() {
  cp::model rules;
  const std::vector<cp::variable> cell = rules.variables(81, 1, 9);
  std::array<std::vector<cp::variable>, 27> units;  // the rows, the columns and the boxes
  for (std::size_t i = 0; i < 81; ++i) {
    for (const std::size_t unit : {i / 9, 9 + i % 9, 18 + i / 27 * 3 + i % 9 / 3})
      units[unit].push_back(cell[i]);
  }
  for (const std::vector<cp::variable>& unit : units) rules.require(cp::all_different(unit));

  // The seed decides in which order the search fills in the cells.
  const cp::assignment full = backtrack::first(rules, backtrack::restarts{.seed = 7}).value.value();
  std::string grid;
  for (const cp::variable& each : cell) grid += std::to_string(full[each]);

  const auto has_one_solution = [&] {
    cp::model puzzle = rules;  // which is compiled only once
    for (std::size_t i = 0; i < 81; ++i) {
      if (grid[i] != '.') puzzle.require(cell[i] == grid[i] - '0');
    }
    return backtrack::count(puzzle, {.solution_limit = 2}).value == 1;
  };
  for (std::size_t turn = 0; turn < 81; ++turn) {
    char& clue = grid[turn * 37 % 81];  // each cell once, in a scattered order
    const char digit = clue;
    clue = '.';
    if (!has_one_solution()) clue = digit;
  }

  for (std::size_t row = 0; row < 9; ++row) std::cout << grid.substr(row * 9, 9) << '\n';
}
