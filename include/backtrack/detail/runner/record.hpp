// A search at one moment, in plain values: what a checkpoint stores and what ranks exchange.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// Of the best cost, bound and bound from a candidate that `better_than` has ruled out.
using near_miss_paths = std::array<std::optional<path>, 3>;

/// The answer so far. States are named by their paths.
struct findings {
  std::uint64_t solutions = 0;
  std::string total = "0";         ///< in decimal
  std::optional<path> best{};      ///< of `first`, `minimize` and `maximize`
  std::optional<path> left_out{};  ///< the node beyond the depth limit that matters most
  near_miss_paths near_misses{};
};

/// `found` and `nodes` cover exactly the part of the tree that is not in `open`.
struct record {
  std::vector<piece> open{};
  findings found{};
  std::uint64_t nodes = 0;
  seconds elapsed{};
};

}  // namespace backtrack::detail
