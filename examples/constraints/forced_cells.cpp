// Hints for the draft of a Latin square: which empty cells have just one value in all its
// solutions, and which clues and rules force that.
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

namespace cp = backtrack::cp;

int main() {
  constexpr std::size_t side = 4;
  const std::string draft =
      "12.."
      ".3.."
      "..4."
      "....";
  const auto place_of = [](std::size_t i) {
    return "r" + std::to_string(i / side + 1) + "c" + std::to_string(i % side + 1);
  };

  cp::model m;
  const std::vector<cp::variable> cell = m.variables(side * side, 1, side);
  for (std::size_t line = 0; line < side; ++line) {
    std::vector<cp::variable> row;
    std::vector<cp::variable> column;
    for (std::size_t i = 0; i < side; ++i) {
      row.push_back(cell[line * side + i]);
      column.push_back(cell[i * side + line]);
    }
    m.require(cp::all_different(row), "row " + std::to_string(line + 1));
    m.require(cp::all_different(column), "column " + std::to_string(line + 1));
  }
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (draft[i] != '.') m.require(cell[i] == draft[i] - '0', "the clue at " + place_of(i));
  }

  const auto values = cp::possible_values(m, cell).value;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (draft[i] != '.' || values[i].size() != 1) continue;
    cp::model otherwise = m;
    otherwise.require(cell[i] != values[i][0]);
    std::cout << place_of(i) << " is " << values[i][0] << ':';
    for (const cp::requirement& each : cp::conflict(otherwise).value) {
      if (!each.name.empty()) std::cout << ' ' << each.name << ';';
    }
    std::cout << '\n';
  }
}
