// A search at one moment, in plain values: what a checkpoint stores and what ranks exchange.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "backtrack/detail/search/piece.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/support/packed_integer.hpp"

namespace backtrack::detail {

/// Of the best cost, bound and bound from a candidate that `better_than` has ruled out.
using near_miss_paths = std::array<std::optional<path>, 3>;

struct group_total {
  packed_integer group;
  packed_integer total;
};

/// The answer so far. States are named by their paths.
struct partial_result {
  std::uint64_t solutions = 0;
  packed_integer total{};          ///< of `count` and `sum`
  std::optional<path> best{};      ///< of `first`, `minimize` and `maximize`
  std::optional<path> left_out{};  ///< the node beyond the depth limit that matters most
  near_miss_paths near_misses{};
  std::vector<group_total> groups{};  ///< of `count_by` and `count_by_depth`
};

/// Its fields are slow to compile, so most questions make it here.
BACKTRACK_NOINLINE inline partial_result found_so_far(std::uint64_t solutions,
                                                      const std::optional<path>& left_out,
                                                      const std::optional<path>& best = {}) {
  return {.solutions = solutions, .best = best, .left_out = left_out};
}

/// `found` and `nodes` cover exactly the part of the tree that is not in `open`.
struct snapshot {
  std::vector<piece> open{};  ///< last first
  partial_result found{};
  std::uint64_t nodes = 0;
  seconds elapsed{};
};

}  // namespace backtrack::detail
