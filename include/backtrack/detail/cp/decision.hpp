// The moves of a model.
#pragma once

#include <array>
#include <cstddef>
#include <numeric>
#include <ostream>
#include <string>

#include "backtrack/detail/cp/store.hpp"

namespace backtrack::cp::detail {

struct decision {
  /// `go_on` resumes a propagation that is unfinished.
  enum class relation { equal, not_equal, at_most, above, go_on };

  relation what = relation::go_on;
  variable_id id = 0;
  integer value = 0;

  bool operator==(const decision&) const = default;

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

  std::string text(const std::string& variable) const {
    if (what == relation::go_on) return "go on propagating";
    constexpr std::array signs{" = ", " != ", " <= ", " > "};
    return variable + signs.at(static_cast<std::size_t>(what)) + std::to_string(value);
  }

  /// The variables are x0, x1 and so on, in the order in which they were made.
  std::string text() const { return text('x' + std::to_string(id - 1)); }

  friend std::ostream& operator<<(std::ostream& out, const decision& d) { return out << d.text(); }
};

/// The candidates of a state.
struct decisions {
  std::array<decision, 2> moves{};
  std::size_t count = 0;

  const decision* begin() const { return moves.data(); }
  const decision* end() const { return moves.data() + count; }
  std::size_t size() const { return count; }
};

/// Two ways to go on with an open variable. The first keeps `value`.
inline decisions branch(const store& s, variable_id id, integer value) {
  using enum decision::relation;
  if (!s.is_interval(id)) return {{{{equal, id, value}, {not_equal, id, value}}}, 2};
  const integer middle = std::midpoint(s[id].min, s[id].max);
  const bool low = value <= middle;
  return {{{{low ? at_most : above, id, middle}, {low ? above : at_most, id, middle}}}, 2};
}

}  // namespace backtrack::cp::detail
