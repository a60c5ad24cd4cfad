// N-queens as the textbooks have it.
//
// A state is the column of the queen in each row so far. A move is a column for the next row.
#pragma once

#include <algorithm>
#include <backtrack/integers.hpp>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <vector>

namespace queens {

struct textbook {
  int n;

  using board = std::vector<int>;

  static board root() { return {}; }
  auto candidates(const board& /*placed*/) const { return backtrack::integers(0, n); }

  /// No earlier queen shares the column or a diagonal.
  static bool feasible(const board& placed, int column) {
    int rows_apart = static_cast<int>(placed.size());
    for (const int other : placed) {
      if (other == column || std::abs(other - column) == rows_apart) return false;
      --rows_apart;
    }
    return true;
  }

  static void apply(board& placed, int column) { placed.push_back(column); }
  bool is_solution(const board& placed) const { return std::ssize(placed) == n; }

  /// Optional. With it the search changes one vector in place, and copies none.
  static void undo(board& placed, int /*column*/) { placed.pop_back(); }

  // Optional. These are for the picture that --tree draws.

  static std::string move_label(const board& /*placed*/, int column) {
    return "column " + std::to_string(column + 1);
  }

  static std::string why_rejected(const board& placed, int column) {
    const bool is_taken = std::ranges::find(placed, column) != placed.end();
    return is_taken ? "A queen is in this column." : "A queen is on one of its diagonals.";
  }
};

}  // namespace queens
