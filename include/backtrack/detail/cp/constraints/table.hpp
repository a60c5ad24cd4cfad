// The items have the values of one of some rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/table/compact_table.hpp"
#include "backtrack/detail/cp/constraints/table/table_residual.hpp"

namespace backtrack::cp::detail {

class table final : public constraint {
 public:
  table(table_rows rows, std::size_t columns) : constraint{"table", 16}, rows_{std::move(rows)} {
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (rows_[i].size() != columns)
        refuse("row " + std::to_string(i) + " of a table has " + std::to_string(rows_[i].size()) +
               " values, but its list has " + std::to_string(columns));
    }
    if (!std::ranges::is_sorted(rows_)) std::ranges::sort(rows_);
    rows_.erase(std::unique(rows_.begin(), rows_.end()), rows_.end());
  }

  bool holds(std::span<integer> values) const override {
    return std::binary_search(rows_.begin(), rows_.end(), values,
                              std::ranges::lexicographical_compare);
  }

  propagator_ptr make_propagator(store& s, views columns) const override {
    if (columns.empty() || !are_moderate(s, columns) || !compact_table::suits(s, columns, rows_))
      return constraint::make_propagator(s, std::move(columns));
    return std::make_unique<compact_table>(s, columns, rows_);
  }

  residual_ptr make_residual(const store& /*s*/, views columns) const override {
    return std::make_unique<table_residual>(std::move(columns), rows_);
  }

  /// Two columns with many values become a clause for each value: it needs a partner.
  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const store& s = to.domains();
    for (const view& item : x) to.needs_holes(item);
    if (!are_moderate(s, x)) {  // the plain tree only tests these, and its shape must stay
      if (!compact_table::suits(s, x, rows_)) return false;
      to.add_propagator(std::make_unique<compact_table>(to.domains(), x, rows_));
      return true;
    }
    if (x.size() != 2 || x[0].id == x[1].id || s.is_wide(x[0].id) || s.is_wide(x[1].id) ||
        (s[x[0].id].is_small() && s[x[1].id].is_small()) || rows_.size() > 100'000)
      return false;
    for (const std::size_t own : {0U, 1U}) {
      std::vector<std::vector<fact>> clauses;
      for (integer value = x[own].min(s); value <= x[own].max(s); ++value)
        clauses.push_back({!x[own].equals(value)});
      for (const std::vector<integer>& row : rows_) {
        if (x[0].contains(s, row[0]) && x[1].contains(s, row[1]))
          clauses.begin()[row[own] - x[own].min(s)].push_back(x[1 - own].equals(row[1 - own]));
      }
      for (const std::vector<fact>& each : clauses) to.add_clause(each);
    }
    return true;
  }

  std::uint64_t hash_of_data() const override {
    backtrack::detail::stable_hash hash;
    hash.add(rows_.size());
    for (const std::vector<integer>& row : rows_) {
      for (const integer value : row) hash.add(static_cast<word>(value));
    }
    return hash.value();
  }

 private:
  table_rows rows_;
};

}  // namespace backtrack::cp::detail
