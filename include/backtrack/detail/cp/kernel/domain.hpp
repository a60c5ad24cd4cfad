// The values of one variable.
#pragma once

#include <concepts>
#include <cstdint>
#include "backtrack/detail/cp/kernel/numbers.hpp"

namespace backtrack::cp::detail {

using variable_id = std::uint32_t;

/// The values that a variable may still take. There is always one.
struct domain {
  integer min = 0;
  integer max = 0;
  word bits = 0;  ///< bit i stands for min + i; none is set unless it is small
  variable_id id = 0;
  /// The depth of the latest move that put it on the trail; or with a `history`, its latest change.
  std::uint32_t saved_at = 0;

  bool is_fixed() const { return bits == 1; }
  bool is_small() const { return bits != 0; }
};

/// A `store`, or the past of one. Bit i of `values` stands for `from + i`.
template <class T>
concept domain_source = requires(const T& all, variable_id id, integer number) {
  { all[id] } -> std::convertible_to<domain>;
  { all.contains(id, number) } -> std::same_as<bool>;
  { all.values(id, number) } -> std::same_as<word>;
};

}  // namespace backtrack::cp::detail
