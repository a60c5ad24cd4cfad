// The puzzles on which `cp` races Gecode. peers/gecode_constraints.cpp states each in the same way.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <vector>

#include "models/crossword.hpp"
#include "models/puzzle_data.hpp"

namespace models {

namespace cp = backtrack::cp;

inline cp::model queens_model(std::size_t n) {
  cp::model m;
  const auto column = m.variables(n, 0, n - 1);
  std::vector<cp::expression> rising;
  std::vector<cp::expression> falling;
  for (std::size_t row = 0; row < n; ++row) {
    rising.push_back(column[row] + row);
    falling.push_back(column[row] - row);
  }
  m.require(all_different(column) && all_different(rising) && all_different(falling));
  return m;
}

/// `count` cells, from `first` on and `step` apart.
inline std::vector<cp::variable> line_of(const std::vector<cp::variable>& cells, std::size_t first,
                                         std::size_t step, std::size_t count) {
  std::vector<cp::variable> line(count);
  for (std::size_t i = 0; i < count; ++i) line[i] = cells[first + i * step];
  return line;
}

inline cp::model magic_square_model(std::size_t n) {
  cp::model m;
  const auto x = m.variables(n * n, 1, n * n);
  const std::size_t total = n * (n * n + 1) / 2;
  m.require(all_different(x));
  for (std::size_t i = 0; i < n; ++i)
    m.require(sum(line_of(x, i * n, 1, n)) == total && sum(line_of(x, i, n, n)) == total);
  m.require(sum(line_of(x, 0, n + 1, n)) == total && sum(line_of(x, n - 1, n - 1, n)) == total);
  return m;
}

/// With the first row in order.
inline cp::model latin_square_model(std::size_t n) {
  cp::model m;
  const auto x = m.variables(n * n, 0, n - 1);
  for (std::size_t i = 0; i < n; ++i) {
    m.require(all_different(line_of(x, i * n, 1, n)) && all_different(line_of(x, i, n, n)));
    m.require(x[i] == i);
  }
  return m;
}

inline cp::model all_interval_model(std::size_t n) {
  cp::model m;
  const auto x = m.variables(n, 0, n - 1);
  std::vector<cp::expression> intervals;
  for (std::size_t i = 0; i + 1 < n; ++i) {
    intervals.push_back(abs(x[i + 1] - x[i]));
    m.require(intervals.back() >= 1);
  }
  m.require(all_different(x) && all_different(intervals));
  return m;
}

inline cp::model costas_model(std::size_t n) {
  cp::model m;
  const auto x = m.variables(n, 0, n - 1);
  m.require(all_different(x));
  for (std::size_t apart = 1; apart + 1 < n; ++apart) {
    std::vector<cp::expression> differences;
    for (std::size_t i = apart; i < n; ++i) differences.push_back(x[i] - x[i - apart]);
    m.require(all_different(differences));
  }
  return m;
}

inline cp::model crossword_model() {
  constexpr std::size_t n = crossword::side;
  cp::model m;
  const auto x = m.variables(n * n, 0, crossword::letters - 1);
  const std::vector<std::vector<int>> words = crossword::words();
  for (std::size_t i = 0; i < n; ++i)
    m.require(table(line_of(x, i * n, 1, n), words) && table(line_of(x, i, n, n), words));
  return m;
}

/// Marks that are k apart are at least 1 + 2 + ... + k apart, and a mirror image is left out.
inline cp::model golomb_model(std::size_t n) {
  cp::model m;
  const auto mark = m.variables(n, 0, n * n);
  std::vector<cp::expression> distances;
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = i + 1; j < n; ++j) {
      distances.push_back(mark[j] - mark[i]);
      m.require(distances.back() >= (j - i) * (j - i + 1) / 2);
    }
  }
  m.require(mark[0] == 0 && all_different(distances) && distances.front() < distances.back());
  m.branch_on(mark);
  m.objective(mark.back());
  return m;
}

inline cp::model knights_tour_model(int side) {
  cp::model m;
  std::vector<cp::variable> next;
  next.reserve(static_cast<std::size_t>(side) * static_cast<std::size_t>(side));
  for (int square = 0; square < side * side; ++square)
    next.push_back(m.variable_among(knights_moves(square, side)));
  m.require(circuit(next));
  return m;
}

inline cp::model nonogram_model() {
  constexpr std::size_t n = nonogram::side;
  cp::automaton line{.accepting = {nonogram::accepting}};
  for (const auto& [from, value, to] : nonogram::transitions)
    line.transitions.push_back({from, value, to});
  cp::model m;
  const auto x = m.variables(n * n, 0, 1);
  for (std::size_t i = 0; i < n; ++i)
    m.require(regular(line_of(x, i * n, 1, n), line) && regular(line_of(x, i, n, n), line));
  return m;
}

/// Its incidence matrix, whose rows and columns are in dictionary order.
inline cp::model block_design_model() {
  using namespace design;
  cp::model m;
  const auto x = m.variables(points * blocks, 0, 1);
  const auto row = [&](std::size_t i) { return line_of(x, i * blocks, 1, blocks); };
  const auto column = [&](std::size_t i) { return line_of(x, i, blocks, points); };
  for (std::size_t i = 0; i < points; ++i) {
    m.require(cardinality(row(i), {1}, {blocks_of_point}));
    if (i > 0) m.require(lex_less(row(i - 1), row(i)));
    for (std::size_t j = 0; j < i; ++j) {
      cp::expression shared;
      for (std::size_t k = 0; k < blocks; ++k) shared += min(x[i * blocks + k], x[j * blocks + k]);
      m.require(shared == blocks_of_pair);
    }
  }
  for (std::size_t k = 0; k < blocks; ++k) {
    m.require(cardinality(column(k), {1}, {points_of_block}));
    if (k > 0) m.require(lex_less_equal(column(k - 1), column(k)));
  }
  return m;
}

inline cp::model schedule_model() {
  cp::model m;
  std::vector<cp::variable> starts;
  starts.reserve(std::size(project::durations));
  for (const int duration : project::durations)
    starts.push_back(m.variable(0, project::horizon - duration));
  m.require(cumulative(starts, project::durations, project::demands, project::capacity));
  return m;
}

inline cp::model sudoku_model(std::vector<cp::variable>& x) {
  cp::model m;
  x = m.variables(81, 1, 9);
  for (std::size_t i = 0; i < 9; ++i) {
    std::vector<cp::variable> box(9);
    for (std::size_t j = 0; j < 9; ++j) box[j] = x[i / 3 * 27 + i % 3 * 3 + j / 3 * 9 + j % 3];
    m.require(all_different(line_of(x, i * 9, 1, 9)) && all_different(line_of(x, i, 9, 9)) &&
              all_different(box));
  }
  return m;
}

}  // namespace models
