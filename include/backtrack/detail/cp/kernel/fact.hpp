// What can be said of one variable and one number.
#pragma once

#include <cstdint>
#include "backtrack/detail/cp/kernel/store.hpp"

namespace backtrack::cp::detail {

/// Each is next to its opposite.
enum class relation : std::uint32_t { equal, not_equal, at_most, above };

struct fact {
  relation what = relation::equal;
  variable_id id = 0;
  integer value = 0;

  bool operator==(const fact&) const = default;
  fact operator!() const {
    return {static_cast<relation>(static_cast<std::uint32_t>(what) ^ 1), id, value};
  }

  /// As the members of `store`, so `not_equal` may leave an interval as it is.
  bool enforce(store& s) const {
    using enum relation;
    if (what == not_equal) return s.remove(id, value);
    return s.keep_between(id, what == at_most ? -largest : value + (what == above ? 1 : 0),
                          what == above ? largest : value);
  }

  bool holds(const store& s) const {
    using enum relation;
    if (what == not_equal) return !s.contains(id, value);
    return what == above ? s[id].min > value
                         : s[id].max <= value && (what == at_most || s[id].min == value);
  }
};

}  // namespace backtrack::cp::detail
