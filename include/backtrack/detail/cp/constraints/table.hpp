// The items have the values of one of some rows.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include "backtrack/detail/cp/constraints/constraint.hpp"
#include "backtrack/detail/cp/constraints/table/compact_table.hpp"
#include "backtrack/detail/cp/constraints/table/table_residual.hpp"

namespace backtrack::cp::detail {

class table final : public constraint {
 public:
  table(table_rows rows, std::size_t columns) : constraint{16}, rows_{std::move(rows)} {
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
    if (columns.empty() || !compact_table::suits(s, columns, rows_))
      return constraint::make_propagator(s, std::move(columns));
    return std::make_unique<compact_table>(s, columns, rows_);
  }

  residual_ptr make_residual(const store& /*s*/, views columns) const override {
    return std::make_unique<table_residual>(std::move(columns), rows_);
  }

  std::uint64_t hash_of_data() const override {
    backtrack::detail::stable_hash hash;
    hash.add(rows_.size());
    for (const std::vector<int>& row : rows_) {
      for (const int value : row) hash.add(static_cast<word>(value));
    }
    return hash.value();
  }

 private:
  table_rows rows_;
};

}  // namespace backtrack::cp::detail
