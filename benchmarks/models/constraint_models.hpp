// The puzzles on which `cp` races Gecode. peers/gecode_constraints.cpp states each in the same way.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <vector>

#include "models/crossword.hpp"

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

}  // namespace models
