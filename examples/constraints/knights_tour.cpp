// A knight's tour: visit each square of a board once, and come back to the first. The unknown of a
// square is where the knight goes next.
#include <backtrack/constraints.hpp>
#include <backtrack/first.hpp>
#include <cstddef>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <vector>

namespace cp = backtrack::cp;

constexpr int side = 8;

std::vector<int> moves_from(int square) {
  std::vector<int> reached;
  for (int to = 0; to < side * side; ++to) {
    const int rows = to / side - square / side;
    const int columns = to % side - square % side;
    if (std::abs(rows * columns) == 2) reached.push_back(to);
  }
  return reached;
}

int main() {
  cp::model m;
  std::vector<cp::variable> next;
  next.reserve(std::size_t{side} * side);
  for (int square = 0; square < side * side; ++square)
    next.push_back(m.variable_among(moves_from(square)));
  m.require(cp::circuit(next));

  const cp::assignment tour = backtrack::first(m).value.value();
  std::vector<int> step_at(next.size());
  std::size_t square = 0;
  for (int step = 1; step <= side * side; ++step) {
    step_at[square] = step;
    square = static_cast<std::size_t>(tour[next[square]]);
  }
  for (int printed = 0; const int step : step_at)
    std::cout << std::setw(3) << step << (++printed % side == 0 ? "\n" : "");
}
