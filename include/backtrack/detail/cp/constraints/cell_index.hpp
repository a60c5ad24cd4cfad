// row * columns + column, the place of a cell in a grid that is written row by row. Outside the
// grid it is the number of cells.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "backtrack/detail/cp/constraints/lookup_clauses.hpp"
#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

/// It removes each value that is in no solution.
class cell_index_propagator final : public propagator {
 public:
  /// The operands are those of `cell_index`.
  cell_index_propagator(store& s, const views& x, view cell)
      : indices_{x[0], x[1]},
        sizes_{x[2].min(s), x[3].min(s)},
        cell_{cell},
        is_used_{reserve<bool>(s, static_cast<std::size_t>(sizes_[0])),
                 reserve<bool>(s, static_cast<std::size_t>(sizes_[1]))} {
    subscribe(s, views{x[0], x[1], cell}, event::any);
    extra_effort = 2 * static_cast<std::size_t>(sizes_[0] * sizes_[1]);
  }

  bool propagate(store& s) const override {
    const integer outside = sizes_[0] * sizes_[1];
    const std::array is_used{is_used_[0].in(s), is_used_[1].in(s)};
    for (const std::span<bool> each : is_used) std::ranges::fill(each, false);
    const std::array may_be_outside{is_partly_outside(s, 0), is_partly_outside(s, 1)};
    const auto is_possible = [&](integer cell) {
      if (cell == outside) return may_be_outside[0] || may_be_outside[1];
      return indices_[0].contains(s, cell / sizes_[1]) && indices_[1].contains(s, cell % sizes_[1]);
    };
    hull cells;
    for (integer cell = std::max<integer>(cell_.min(s), 0); cell <= std::min(cell_.max(s), outside);
         ++cell) {
      if (!cell_.contains(s, cell) || !is_possible(cell)) continue;
      cells.include(cell);
      if (cell < outside)
        is_used[0].begin()[cell / sizes_[1]] = is_used[1].begin()[cell % sizes_[1]] = true;
    }
    if (!cell_.keep_within(s, cells) ||
        !s.keep_if(cell_.id, [&](integer value) { return is_possible(cell_.of(value)); }))
      return false;
    for (const std::size_t i : {0U, 1U}) {
      if (cells.max == outside && may_be_outside[1 - i]) continue;
      if (cells.max < outside && !indices_[i].keep_between(s, 0, sizes_[i] - 1)) return false;
      for (integer value = 0; value < sizes_[i]; ++value) {
        if (!is_used[i].begin()[value] && !indices_[i].remove(s, value)) return false;
      }
    }
    return true;
  }

 private:
  bool is_partly_outside(const store& s, std::size_t i) const {
    return indices_[i].min(s) < 0 || indices_[i].max(s) >= sizes_[i];
  }

  std::array<view, 2> indices_;
  std::array<integer, 2> sizes_;
  view cell_;
  std::array<scratch_array<bool>, 2> is_used_;
};

/// The operands are the row and the column, and then how many there are of each.
class cell_index final : public operation {
 public:
  cell_index() : operation{"cell_index"} {}

  hull range(const formulas& x) const override {
    const bool is_inside =
        x[0]->min >= 0 && x[0]->max < x[2]->min && x[1]->min >= 0 && x[1]->max < x[3]->min;
    return {0, int128{x[2]->min} * x[3]->min - (is_inside ? 1 : 0)};
  }

  int128 compute(const formula& /*whole*/, std::span<integer> x) const override {
    return x[0] >= 0 && x[0] < x[2] && x[1] >= 0 && x[1] < x[3] ? x[0] * x[3] + x[1] : x[2] * x[3];
  }

  integer most_listed() const override { return store::most_indexed; }

  propagator_ptr define(store& s, views x, view result) const override {
    return std::make_unique<cell_index_propagator>(s, x, result);
  }

  bool encode(encoder& to, const views& x, view result) const override {
    const store& s = to.domains();
    const integer columns = x[3].min(s);
    for (const std::size_t i : {0U, 1U}) to.needs_holes(x[i]);
    if (s.is_wide(result.id) || result.max(s) >= x[2].min(s) * columns) return false;
    std::array<std::vector<std::optional<integer>>, 2> images;
    for (integer cell = result.min(s); cell <= result.max(s); ++cell) {
      images[0].emplace_back(cell / columns);
      images[1].emplace_back(cell % columns);
    }
    for (const std::size_t i : {0U, 1U}) add_lookup_clauses(to, result, images[i], x[i]);
    return true;
  }
};

}  // namespace backtrack::cp::detail
