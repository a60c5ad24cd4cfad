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

  bool holds(const domain_source auto& s) const {
    return what == relation::not_equal ? !s.contains(id, value) : follows_from(s[id]);
  }

  /// It can't see the holes in a domain that is not small.
  BACKTRACK_INLINE bool follows_from(const domain& d) const {
    using enum relation;
    if (what == not_equal)
      return value < d.min || value > d.max ||
             (d.is_small() && (d.bits >> (value - d.min) & 1) == 0);
    return what == above ? d.min > value : d.max <= value && (what == at_most || d.min == value);
  }

  bool allows(integer given) const {
    using enum relation;
    if (what == equal || what == not_equal) return (given == value) == (what == equal);
    return (given <= value) == (what == at_most);
  }

  bool implies(const fact& other) const {
    using enum relation;
    if (id != other.id) return false;
    if (what == equal) return other.allows(value);
    if (other.what == not_equal) return !allows(other.value);
    return what == other.what && (what == at_most ? value <= other.value : value >= other.value);
  }
};

/// Variable 0 is always 0.
inline constexpr fact always{relation::at_most, 0, 0};

}  // namespace backtrack::cp::detail
