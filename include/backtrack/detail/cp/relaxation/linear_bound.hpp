// A bound on the cost from multipliers for the rows of a relaxation. They are rounded to integers,
// and any will do, so no proof rests on floating point.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/sorted_lookup.hpp"
#include "backtrack/detail/cp/relaxation/linear_program.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

/// In each solution, `scale` times the cost is the constant, plus each column times its *reduced
/// cost*, plus the slack of each row times its multiplier.
class linear_bound {
 public:
  /// Nothing if it could overflow.
  static std::optional<linear_bound> from(const std::shared_ptr<const linear_program>& program,
                                          std::span<const double> multipliers) {
    auto size = static_cast<double>(program->cost.size);
    for (std::size_t i = 0; i < multipliers.size(); ++i)
      size += std::abs(multipliers[i]) * static_cast<double>(program->rows[i].size);
    if (!(size < 0x1p56)) return std::nullopt;
    linear_bound made{program};
    made.scale_ = integer{1} << std::min(24, 55 - std::ilogb(std::max(size, 1.0)));
    made.reduced_costs_.resize(program->columns.size());
    made.add(program->cost, made.scale_);
    for (std::size_t i = 0; i < multipliers.size(); ++i) {
      const integer rounded = std::llround(multipliers[i] * static_cast<double>(made.scale_));
      made.multipliers_.push_back(program->rows[i].is_equation ? rounded
                                                               : std::max<integer>(rounded, 0));
      if (made.multipliers_.back() != 0) made.add(program->rows[i], made.multipliers_.back());
    }
    return made;
  }

  /// No solution within these domains costs less.
  integer least_cost(const store& s) const {
    const int128 total = least_total(s);
    return clamped(total / scale_ + (total % scale_ > 0 ? 1 : 0));
  }

  /// Appends what holds in each of those that costs at most that much.
  void fix_by_reduced_costs(const store& s, integer most, std::vector<fact>& facts) const {
    const int128 room = int128{most} * scale_ - least_total(s);
    for (std::size_t j = 0; j < reduced_costs_.size() && room >= 0;) {
      const std::size_t end = end_of_values(j);
      const domain& d = s[program_->columns[j].id];
      if (const int128 own = reduced_costs_[j];
          !program_->columns[j].value && magnitude(own) * (d.max - d.min) > room) {
        const view x{d.id, own < 0};
        facts.push_back(x.at_most(x.min(s) + room / magnitude(own)));
      }
      for (const int128 least = least_of(s, j, end); j < end; ++j) {
        const std::optional<integer>& value = program_->columns[j].value;
        if (value && s.contains(d.id, *value) && reduced_costs_[j] - least > room)
          facts.push_back({relation::not_equal, d.id, *value});
      }
    }
  }

  /// For solutions that the relaxation's root has. Gives a solver the row, with a variable for each
  /// slack, and for the reduced cost of each value.
  void post(solver& to, const view& cost) const {
    std::map<variable_id, int128> coefficients;
    coefficients[cost.id] = cost.negated ? scale_ : -scale_;
    to.require(always);
    const store& root = to.domains();
    for (std::size_t j = 0; j < reduced_costs_.size(); j = end_of_values(j)) {
      const linear_program::column& own = program_->columns[j];
      coefficients[own.value ? add_lookup(to, j) : own.id] += own.value ? 1 : reduced_costs_[j];
    }
    for (std::size_t i = 0; i < multipliers_.size(); ++i) {
      if (!program_->rows[i].is_equation && multipliers_[i] > scale_ / 256)
        coefficients[add_slack(to, program_->rows[i])] += multipliers_[i];
    }
    linear_row row{{}, clamped(int128{scale_} * cost.offset - constant_)};
    for (const auto& [id, coefficient] : coefficients) {
      if (id != 0 && coefficient != 0)
        row.terms.push_back(weighted_term::of(clamped(coefficient), id));
    }
    if (row.is_moderate(root)) to.require(std::move(row));
  }

 private:
  explicit linear_bound(std::shared_ptr<const linear_program> program)
      : program_{std::move(program)} {}

  void add(const linear_program::row& row, integer times) {
    constant_ -= int128{times} * row.limit;
    for (const auto& [column, coefficient] : row.entries)
      reduced_costs_[column] += int128{times} * coefficient;
  }

  /// The column after those that go with this one.
  std::size_t end_of_values(std::size_t first) const {
    const std::vector<linear_program::column>& all = program_->columns;
    std::size_t end = first + 1;
    while (all[first].value && end < all.size() && all[end].value && all[end].id == all[first].id)
      ++end;
    return end;
  }

  /// Of a variable's column, or of those for its values, of which just one is 1.
  int128 least_of(const store& s, std::size_t first, std::size_t end) const {
    const linear_program::column& own = program_->columns[first];
    if (!own.value)
      return reduced_costs_[first] * (reduced_costs_[first] > 0 ? own.min(s) : own.max(s));
    hull costs;
    for (std::size_t j = first; j < end; ++j) {
      if (program_->columns[j].max(s) > 0) costs.include(reduced_costs_[j]);
    }
    return costs.empty() ? 0 : costs.min;
  }

  int128 least_total(const store& s) const {
    int128 total = constant_;
    for (std::size_t j = 0; j < reduced_costs_.size();) {
      const std::size_t first = std::exchange(j, end_of_values(j));
      total += least_of(s, first, j);
    }
    return total;
  }

  /// A variable for the reduced cost of the value that one takes, which is one that has a column.
  variable_id add_lookup(solver& to, std::size_t first) const {
    const std::size_t end = end_of_values(first);
    const variable_id id = program_->columns[first].id;
    hull costs;
    for (std::size_t j = first; j < end; ++j) {
      const integer value = *program_->columns[j].value;
      costs.include(reduced_costs_[j]);
      if (j == first) to.require({relation::above, id, value - 1});
      if (j + 1 == end) to.require({relation::at_most, id, value});
      for (integer gone = value + 1; j + 1 < end && gone < *program_->columns[j + 1].value; ++gone)
        to.require({relation::not_equal, id, gone});
    }
    const view result{to.add_variable(clamped(costs.min), clamped(costs.max))};
    std::vector<sorted_lookup::item> items;
    for (std::size_t j = first; j < end; ++j)
      items.push_back({clamped(reduced_costs_[j]), *program_->columns[j].value});
    if (costs.min < costs.max)
      to.add_propagator(
          [&](store& s) { return std::make_unique<sorted_lookup>(s, items, view{id}, result); });
    return result.id;
  }

  /// It is the constant 0 for a row over values, and if the solver has no use for it.
  variable_id add_slack(solver& to, const linear_program::row& of) const {
    linear_row row{{}, of.limit};
    for (const auto& [column, coefficient] : of.entries) {
      if (program_->columns[column].value) return 0;
      row.terms.push_back(weighted_term::of(coefficient, program_->columns[column].id));
    }
    const int128 most = row.limit - row.range(to.domains()).min;
    if (most <= 0 || most > INT32_MAX) return 0;
    const variable_id slack = to.add_variable(0, clamped(most));
    row.terms.push_back({1, slack, false});
    if (!row.is_moderate(to.domains())) return 0;
    to.require(row.reversed());
    to.require(std::move(row));
    return slack;
  }

  std::shared_ptr<const linear_program> program_;
  integer scale_ = 1;
  std::vector<integer> multipliers_;
  std::vector<int128> reduced_costs_;
  int128 constant_ = 0;
};

}  // namespace backtrack::cp::detail
