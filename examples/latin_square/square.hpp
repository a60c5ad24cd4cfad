// A square of numbers, some of them blank.
#pragma once

#include <cstddef>
#include <vector>

namespace latin_square {

inline constexpr int blank = 0;

/// Its rows. Their number is its order.
using square = std::vector<std::vector<int>>;

}  // namespace latin_square
