// Models with very many solutions, each stated in the obvious way.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <backtrack/integers.hpp>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <utility>
#include <vector>

namespace models {

namespace cp = backtrack::cp;

/// With a seed they are in another order than the one in which they were declared.
inline std::vector<cp::variable> shuffled_variables(cp::model& m, int count, int most,
                                                    unsigned seed) {
  std::vector<cp::variable> all = m.variables(count, 0, most);
  std::mt19937 random{seed};
  for (std::size_t i = 1; i < all.size() && seed != 0; ++i)
    std::swap(all[i], all[random() % (i + 1)]);
  return all;
}

inline cp::model grid_colourings(int side, unsigned seed = 0) {
  cp::model m;
  const auto cells = shuffled_variables(m, side * side, 2, seed);
  for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
    if ((cell - cells.begin()) % side > 0) m.require(*cell != cell[-1]);
    if (cell - cells.begin() >= side) m.require(*cell != cell[-side]);
  }
  return m;
}

/// The same with five functions. A state has the colours of the last `side` cells, two bits each.
struct keyed_colourings {
  struct state {
    std::uint64_t last;
    int cells;
  };

  static state root() { return {0, 0}; }
  static auto candidates(const state& /*s*/) { return backtrack::integers(1U, 4U); }
  bool feasible(const state& s, unsigned colour) const {
    return (s.cells % side == 0 || (s.last & 3) != colour) && s.last >> (2 * side - 2) != colour;
  }
  void apply(state& s, unsigned colour) const {
    s = {(s.last << 2 | colour) & ((std::uint64_t{1} << 2 * side) - 1), s.cells + 1};
  }
  bool is_solution(const state& s) const { return s.cells == side * side; }
  static std::uint64_t key(const state& s) { return s.last << 10 | static_cast<unsigned>(s.cells); }

  int side;
};

/// A variable for each place of a domino.
inline cp::model domino_tilings(int side, unsigned seed = 0) {
  cp::model m;
  const auto places = shuffled_variables(m, 2 * side * (side - 1), 1, seed);
  std::vector<cp::expression> cover(static_cast<std::size_t>(side * side));
  auto place = places.begin();
  for (int cell = 0; cell < side * side; ++cell) {
    for (const int other : {cell % side > 0 ? cell - 1 : -1, cell - side}) {
      if (other < 0) continue;
      cover.begin()[cell] += *place;
      cover.begin()[other] += *place++;
    }
  }
  for (const cp::expression& each : cover) m.require(each == 1);
  return m;
}

inline cp::model derangements(int n) {
  cp::model m;
  const auto x = m.variables(n, 0, n - 1);
  m.require(cp::all_different(x));
  for (int i = 0; const cp::variable& each : x) m.require(each != i++);
  return m;
}

/// Each row and each column has as many ones as zeros.
inline cp::model balanced_matrices(int side, unsigned seed = 0) {
  cp::model m;
  const auto cells = shuffled_variables(m, side * side, 1, seed);
  for (int line = 0; line < side; ++line) {
    cp::expression row;
    cp::expression column;
    for (int i = 0; i < side; ++i) {
      row += cells.begin()[line * side + i];
      column += cells.begin()[i * side + line];
    }
    m.require(row == side / 2 && column == side / 2);
  }
  return m;
}

/// With three colours, on a path or on a random tree.
inline cp::model tree_colourings(int size, bool is_path) {
  cp::model m;
  const auto x = shuffled_variables(m, size, 2, 1);
  std::mt19937 random{2};
  for (std::size_t i = 1; i < x.size(); ++i) m.require(x[i] != x[is_path ? i - 1 : random() % i]);
  return m;
}

/// Options of five values each. There are 15 rules for each 4 options, which forbid or demand a
/// value given others, and a customer has narrowed down a tenth of the options.
struct configurator {
  explicit configurator(int count) : options{m.variables(count, 0, 4)} {
    std::mt19937 random{4};
    const auto any = [&] {
      const cp::variable& option = options[random() % options.size()];
      return option == random() % 5;
    };
    for (int rule = 0; rule < count * 15 / 4; ++rule) {
      const cp::condition given = any();
      const cp::condition other = any();
      m.require(rule % 3 == 0   ? implies(given, other)
                : rule % 3 == 1 ? !(given && other)
                                : implies(given && other, any()));
    }
    for (std::size_t i = 0; i < options.size(); i += 10) m.require(options[i] <= 1);
  }

  cp::model m;
  std::vector<cp::variable> options;
};

/// An expert board, of 30 × 16 with 99 mines, after some lucky clicks.
inline cp::model minesweeper(int clicks) {
  constexpr int width = 30;
  constexpr int cells = width * 16;
  const auto around = [](int cell) {
    std::vector<std::size_t> all;
    for (int other = 0; other < cells; ++other) {
      if (std::abs(other / width - cell / width) <= 1 &&
          std::abs(other % width - cell % width) <= 1)
        all.push_back(static_cast<std::size_t>(other));
    }
    return all;
  };
  std::mt19937 random{3};
  std::vector<bool> has_mine(cells);
  while (std::count(has_mine.begin(), has_mine.end(), true) < 99) has_mine[random() % cells] = true;

  cp::model m;
  const auto mine = m.booleans(cells);
  m.require(cp::sum(mine) == 99);
  std::vector<bool> is_open(cells);
  std::vector<std::size_t> opening(static_cast<std::size_t>(clicks));
  for (std::size_t& cell : opening) cell = random() % cells;
  while (!opening.empty()) {
    const std::size_t cell = opening.back();
    opening.pop_back();
    if (has_mine[cell] || is_open[cell]) continue;
    is_open[cell] = true;
    const std::vector<std::size_t> near = around(static_cast<int>(cell));
    const auto number =
        std::ranges::count_if(near, [&](std::size_t other) { return has_mine[other]; });
    cp::expression mines;
    for (const std::size_t other : near) mines += mine[other];
    m.require(!mine[cell] && mines == number);
    if (number == 0) opening.insert(opening.end(), near.begin(), near.end());
  }
  return m;
}

}  // namespace models
