// Reads N, and lists the ways to place N queens on an N by N board so that none attacks another.
//
// A state is the queens in the rows so far. A move is a column for the next row.
#include <array>
#include <backtrack/backtrack.hpp>
#include <cstdlib>
#include <iostream>
#include <utility>

constexpr std::size_t largest = 32;

struct queens {
  int n;

  struct board {
    std::array<int, largest> column;  // of each row's queen
    std::size_t rows;
  };

  static board root() { return {}; }
  auto candidates(const board& /*b*/) const { return backtrack::integers(0, n); }

  static bool feasible(const board& b, int column) {
    for (std::size_t row = 0; row < b.rows; ++row) {
      const auto sideways = static_cast<std::size_t>(std::abs(b.column[row] - column));
      if (sideways == 0 || sideways == b.rows - row) return false;  // same column, or same diagonal
    }
    return true;
  }

  static void apply(board& b, int column) { b.column[b.rows++] = column; }
  bool is_solution(const board& b) const { return std::cmp_equal(b.rows, n); }
};

int main() {
  int n = 0;
  if (!(std::cin >> n) || n < 0 || n > int{largest} || !(std::cin >> std::ws).eof()) {
    std::cerr << "The input must be one number from 0 to " << largest << ".\n";
    return 1;
  }
  for (const queens::board& b : backtrack::solutions(queens{n})) {
    for (std::size_t row = 0; row < b.rows; ++row)
      std::cout << (row > 0 ? " " : "") << b.column[row] + 1;
    std::cout << '\n';
  }
}
