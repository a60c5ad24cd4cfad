// The rules that `model::branch_on` takes.
#pragma once

namespace backtrack::cp {

/// Which variable of a list is decided next. Among equals it is the first.
enum class next_variable { in_order, fewest_values, lowest_min, highest_max };

/// What is tried first for it.
enum class first_value {
  lowest,
  highest,
  lower_half,
  upper_half,
  median_value,
  middle_value,
  random_value
};

using enum next_variable;
using enum first_value;

}  // namespace backtrack::cp
