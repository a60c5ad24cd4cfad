// A nonogram: shade cells so that each row and column has runs of the given lengths, in that order.
#include <backtrack/constraints.hpp>
#include <backtrack/solutions.hpp>
#include <cstddef>
#include <iostream>
#include <vector>

namespace cp = backtrack::cp;

using runs = std::vector<int>;

/// Reads a line from its start. It has a state for each shaded cell, and one for each gap.
cp::automaton line_with(const runs& lengths) {
  cp::automaton made{.transitions = {{0, 0, 0}}};
  int state = 0;
  for (const int length : lengths) {
    for (int cell = 0; cell < length; ++cell, ++state)
      made.transitions.push_back({state, 1, state + 1});
    made.accepting = {state};  // the line may end with this run
    made.transitions.push_back({state, 0, state + 1});
    ++state;
    made.transitions.push_back({state, 0, state});
  }
  made.accepting.push_back(state);
  return made;
}

int main() {
  const std::vector<runs> rows{{1}, {2}, {3}, {1, 4}, {2, 5}, {3, 5}, {1}, {10}, {8}, {6}};
  const std::vector<runs> columns{{1},  {1, 2}, {2, 3}, {3, 3}, {3},
                                  {10}, {5, 3}, {4, 3}, {3, 2}, {2, 1}};

  cp::model m;
  std::vector<std::vector<cp::boolean>> shaded;
  for (const runs& lengths : rows) {
    shaded.push_back(m.booleans(columns.size()));
    m.require(cp::regular(shaded.back(), line_with(lengths)));
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::vector<cp::boolean> column(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) column[row] = shaded[row][i];
    m.require(cp::regular(column, line_with(columns[i])));
  }

  for (const cp::assignment& found : backtrack::solutions(m)) {
    for (const std::vector<cp::boolean>& row : shaded) {
      for (const cp::boolean& cell : row) std::cout << (found[cell] == 1 ? '#' : '.');
      std::cout << '\n';
    }
  }
}
