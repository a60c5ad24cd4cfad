// How a node is named without its state.
#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack {

/// The index of the candidate taken at each depth, rejected ones counted. The root's is empty.
/// Paths compare with `<` in search order.
using path = std::vector<std::size_t>;

}  // namespace backtrack
