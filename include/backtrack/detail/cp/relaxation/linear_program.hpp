// The *linear relaxation* of a model: the rows that all its solutions meet, over unknowns that may
// be fractions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

struct linear_program {
  /// A variable; or with a value, 1 where the variable has that, and otherwise 0.
  struct column {
    variable_id id;
    std::optional<integer> value;

    integer min(const store& s) const {
      return !value ? s[id].min : s[id].is_fixed() && s[id].min == *value ? 1 : 0;
    }
    integer max(const store& s) const {
      return !value ? s[id].max : s.contains(id, *value) ? 1 : 0;
    }
  };

  struct entry {
    std::uint32_t column;
    integer coefficient;
  };

  /// Its entries add up to at most the limit, or to just that.
  struct row {
    std::vector<entry> entries{};
    integer limit = 0;
    bool is_equation = false;
    integer size = 1;  ///< no part of it has a greater magnitude
  };

  std::vector<column> columns;  ///< those for the values of one variable are side by side, in order
  std::vector<row> rows;
  row cost;  ///< it is the sum of the entries, less the limit
  std::size_t entries = 0;
};

}  // namespace backtrack::cp::detail
