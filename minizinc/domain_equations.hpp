// A linear equation that is annotated `:: domain` should pass on holes. A short one does, as a
// table.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "syntax.hpp"

namespace flatzinc {

/// The solutions of an `int_lin_eq` in two or three variables, if there are few enough to try. The
/// library's own equation passes on holes where all weights are 1 or -1.
inline std::optional<std::vector<std::vector<int>>> solutions_of(const file& whole,
                                                                 const call& equation) {
  constexpr std::int64_t most_tries = 4096;
  const std::span<const term> weights = whole.items_of(equation.arguments[0]);
  const std::span<const term> items = whole.items_of(equation.arguments[1]);
  const auto is_small = [](std::int64_t value) { return value > -(1 << 30) && value < 1 << 30; };
  const term& total = equation.arguments[2];
  if (items.size() < 2 || items.size() > 3 || total.what != term::kind::number ||
      !is_small(total.value) || std::ranges::all_of(weights, [](const term& each) {
        return each.value == 1 || each.value == -1;
      }))
    return std::nullopt;

  struct column {
    range values{0, 0};
    std::int64_t weight = 1;
    std::size_t place = 2;

    std::int64_t size() const { return values.last - values.first + 1; }
  };
  std::array<column, 3> columns;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].what != term::kind::variable) return std::nullopt;
    const std::optional<integer_set>& domain = whole.variables[items[i].index()].domain;
    if (!domain || domain->empty() || !is_small(domain->front().first) ||
        !is_small(domain->back().last) || !is_small(weights[i].value) || weights[i].value == 0)
      return std::nullopt;
    columns.at(i) = {{domain->front().first, domain->back().last}, weights[i].value, i};
  }
  std::ranges::sort(columns, {}, &column::size);
  const auto& [first, second, third] = columns;
  if (first.size() * second.size() > most_tries) return std::nullopt;

  std::vector<std::vector<int>> rows;
  for (std::int64_t a = first.values.first; a <= first.values.last; ++a) {
    for (std::int64_t b = second.values.first; b <= second.values.last; ++b) {
      const std::int64_t rest = total.value - first.weight * a - second.weight * b;
      const std::int64_t c = rest / third.weight;
      if (rest % third.weight != 0 || c < third.values.first || c > third.values.last) continue;
      std::vector<int>& row = rows.emplace_back(3);
      for (const auto& [own, value] : {std::pair{first, a}, {second, b}, {third, c}})
        row[own.place] = static_cast<int>(value);
      row.resize(items.size());
    }
  }
  return rows;
}

}  // namespace flatzinc
