// The unit of work that threads, checkpoints, shards and ranks pass around.
#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/detail/support/integers.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// A stretch of the search order. It starts at `from`, and ends before candidate `end` of the node
/// at `depth` on that path. The last index of `from` may name a candidate that is rejected or
/// doesn't exist, unless `depth` is the whole length of `from`.
///
///     {{}, 0, open_end}      the whole tree
///     {{2, 5}, 1, 7}         the subtrees of 2.5 and 2.6
///     {{2, 5}, 0, 4}         2.5, its later siblings, and then 3
///     {{2, 5}, 2, 0}         the node 2.5 alone
struct piece {
  path from{};
  std::size_t depth = 0;
  std::size_t end = open_end;
};

/// Where a walker stands: what it has left, and hints for splitting that.
struct position {
  piece rest;
  std::vector<std::size_t> widths;  ///< how many candidates each step of `rest.from` chose among
  std::size_t replay_cost = 0;      ///< the steps that another walker needs to get here
};

/// The path to candidate `last` of the node at `depth` on `route`.
inline path prefix_with(const path& route, std::size_t depth, std::size_t last) {
  path made(route.begin(), route.begin() + static_cast<std::ptrdiff_t>(depth));
  made.push_back(last);
  return made;
}

}  // namespace backtrack::detail
