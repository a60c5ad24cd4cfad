// Finds out whether the lanes pay on the problem in hand, and at which width, by timing real
// slices. No work is lost.
#pragma once

#include "backtrack/detail/engines/lanes/faster_of_two.hpp"

namespace backtrack::detail {

struct engine_selector {
  /// The walker alone, or with the lanes.
  faster_of_two engines{1};

  /// AVX-512 or AVX2, which can be 1.4 times as fast where g++ looks up a table for each lane
  /// alone. It usually loses, so a short search doesn't try it.
  faster_of_two widths{32};
};

}  // namespace backtrack::detail
