// POJ-1321: for each case `n k` and its n rows, counts the ways to put k pieces on the `#` cells,
// no two in one row or column. `-1 -1` ends the input.
//
// A state is the next row, the columns taken and the pieces in hand. A move is a column for that
// row, or n to skip the row.
#include <array>
#include <backtrack/backtrack.hpp>
#include <iostream>
#include <string>

constexpr std::size_t largest = 64;

struct rooks {
  std::size_t n;
  int pieces;
  std::array<std::string, largest> rows{};

  struct board {
    std::size_t row;
    std::array<bool, largest> is_taken;
    int in_hand;
  };

  board root() const { return {0, {}, pieces}; }
  auto candidates(const board& b) const {
    return backtrack::integers(std::size_t{0}, b.row < n ? n + 1 : 0);
  }

  bool feasible(const board& b, std::size_t column) const {
    return column == n || (rows[b.row][column] == '#' && !b.is_taken[column]);
  }

  void apply(board& b, std::size_t column) const {
    ++b.row;
    if (column == n) return;
    b.is_taken[column] = true;
    --b.in_hand;
  }

  static bool is_solution(const board& b) { return b.in_hand == 0; }
};

int main() {
  for (int n = 0, k = 0; !(std::cin >> std::ws).eof();) {
    if (std::cin >> n >> k && n == -1 && k == -1) break;
    if (!std::cin || n < 0 || n > int{largest} || k < 0) {
      std::cerr << "A case must start with n, from 0 to " << largest << ", and k.\n";
      return 1;
    }
    rooks puzzle{static_cast<std::size_t>(n), k};
    for (std::size_t i = 0; i < puzzle.n; ++i) {
      std::string& row = puzzle.rows[i];
      if (!(std::cin >> row) || row.size() != puzzle.n ||
          row.find_first_not_of("#.") < row.size()) {
        std::cerr << "Row " << i + 1 << " must have " << n << " cells, each # or a dot.\n";
        return 1;
      }
    }
    std::cout << backtrack::count(puzzle).value << '\n';
  }
}
