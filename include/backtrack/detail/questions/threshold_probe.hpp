// The lanes' part in a pass of `shortest`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "backtrack/detail/engines/lanes/probe.hpp"
#include "backtrack/detail/engines/lanes/sinks.hpp"
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/support/comparison.hpp"

namespace backtrack::detail {

/// Any solution is of interest, and so is a node that would lower the next threshold.
template <problem P>
struct threshold_probe : only_count {
  std::size_t top_depth;
  std::size_t threshold;
  std::size_t next_threshold;

  /// Numbers of moves have 32 bits here, so that many fit a vector.
  struct pruning : no_pruning<P> {
    static constexpr std::int32_t many = std::numeric_limits<std::int32_t>::max();

    std::int32_t allowed;
    std::int32_t allowed_next;  ///< the most that would lower the next threshold

    BACKTRACK_INLINE verdict enter([[maybe_unused]] const P& p,
                                   [[maybe_unused]] const state_t<P>& state) const {
      if constexpr (has_fewest_moves<P>) {
        return judge(p.fewest_moves(state));
      } else {
        return judge(1);
      }
    }

    template <number Moves>
    BACKTRACK_INLINE verdict judge(Moves moves) const {
      const auto is_within = [moves](std::int32_t most) {
        return truth{most > 0} & truth{!is_less(most, moves)};
      };
      const truth goes_on = is_within(allowed);
      const truth lowers = is_within(allowed_next) | truth{allowed_next == many};
      return {goes_on, (~goes_on & lowers) | truth{is_nan(moves)}};
    }
  };

  pruning pruning_at(std::size_t below_top) const {
    const auto moves_to = [depth = top_depth + below_top](std::size_t total) {
      return static_cast<std::int32_t>(
          std::min<std::size_t>(total - std::min(total, depth), pruning::many));
    };
    return {{}, moves_to(threshold), moves_to(next_threshold - 1)};
  }
};

}  // namespace backtrack::detail
