// The data of the puzzles that both `cp` and Gecode state.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace models {

/// The squares that a knight reaches from one, on a board of that side.
inline std::vector<int> knights_moves(int square, int side) {
  std::vector<int> reached;
  for (int to = 0; to < side * side; ++to) {
    if (std::abs((to / side - square / side) * (to % side - square % side)) == 2)
      reached.push_back(to);
  }
  return reached;
}

/// A nonogram in which every line has a run of two, and then a run of one.
namespace nonogram {
inline constexpr int side = 11;
inline constexpr std::array<std::array<int, 3>, 7> transitions{
    {{0, 0, 0}, {0, 1, 1}, {1, 1, 2}, {2, 0, 3}, {3, 0, 3}, {3, 1, 4}, {4, 0, 4}}};
inline constexpr int accepting = 4;
}  // namespace nonogram

/// Each point is in `blocks_of_point` blocks, and each two points share `blocks_of_pair`.
namespace design {
inline constexpr int points = 7;
inline constexpr int blocks = 28;
inline constexpr int blocks_of_point = 12;
inline constexpr int points_of_block = 3;
inline constexpr int blocks_of_pair = 4;
}  // namespace design

namespace project {
inline const std::vector<int> durations{3, 2, 4, 1, 3, 2, 4, 2, 1};
inline const std::vector<int> demands{2, 3, 1, 4, 2, 1, 3, 2, 2};
inline constexpr int capacity = 5;
inline constexpr int horizon = 11;
}  // namespace project

/// Makes sudokus from one grid, each by removing its clues in another order while the solution
/// `is_unique`. A cell without a clue is 0. Returns how many clues they have in all.
template <std::predicate<const std::array<int, 81>&> IsUnique>
int generate_sudokus(IsUnique is_unique) {
  std::mt19937 random{1};
  int clues_left = 0;
  for (int made = 0; made < 100; ++made) {
    std::array<int, 81> clues{};
    for (int i = 0; int& each : clues) {
      each = (i / 9 * 3 + i / 27 + i) % 9 + 1;
      ++i;
    }
    std::array<std::size_t, 81> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, random);
    for (const std::size_t cell : order) {
      const int digit = std::exchange(clues[cell], 0);
      if (is_unique(clues)) continue;
      clues[cell] = digit;
      ++clues_left;
    }
  }
  return clues_left;
}

}  // namespace models
