// The lanes' search of one subtree. It keeps a level of open nodes for each depth, and always takes
// its next batch from the deepest level that has a full one. The calls are those of the recursion,
// in another order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/lanes/lane_planner.hpp"
#include "backtrack/detail/engines/lanes/round.hpp"
#include "backtrack/detail/engines/lanes/uniform_words.hpp"

namespace backtrack::detail {

template <suits_lanes P>
class lane_kernel {
  using state = state_t<P>;
  using order_key = order_key_t<state>;

 public:
  using problem_type = P;
  using word = lane_word<P>;
  using result = lane_count;

  /// A subtree, and how much it may hold before the lanes give up.
  struct task {
    const state& top;
    const shared_limits& limits;
    std::uint64_t steps;
    std::uint64_t solutions;
    std::size_t depth;
  };

  /// Counts what is below the top, and shows each solution to `sink`.
  template <packer Packer, solution_sink<state> Sink>
  BACKTRACK_INLINE lane_count run(const P& p, const task& given, Sink& sink) {
    const task job = given;  // a copy, which no store can change
    const state& top = job.top;
    mask_t<P> moves = moves_of(p, top);
    while (moves != 0 && !is_feasible(p, top, lowest_bit(moves))) {
      moves ^= lowest_bit(moves);
    }
    if (moves == 0) return {.whole = true};
    const lane_round<P, Packer, Sink> round{p, top, lowest_bit(moves),
                                            find_uniform_words(p, top, lowest_bit(moves)), sink};
    if (probe_for<Sink, P>) moves = moves_of(p, top);  // a rejected one may prune
    levels_[0].states.set(0, top);
    levels_[0].moves.set(0, moves);
    levels_[0].order_keys.set(0, order_key{1} << (8 * sizeof(order_key) - 1));
    std::array<std::ptrdiff_t, ring> sizes{1};

    lane_count found;
    // The levels from `first` to `last` may hold nodes. Those below `depth` have no full batch.
    for (std::size_t first = 0, depth = 0, last = 0; first <= last;) {
      const std::size_t here = depth % ring;
      const std::size_t below = (depth + 1) % ring;
      if (sizes[here] < batch_size<P> && depth > first) {
        --depth;
      } else if (sizes[here] == 0) {
        depth = ++first;
      } else {
        const std::ptrdiff_t n = std::min(sizes[here], batch_size<P>);
        found.steps += static_cast<std::uint64_t>(n);
        const bool too_deep = depth >= job.depth || below == first % ring;
        if (too_deep || found.steps > job.steps || job.limits.halted()) return found;
        const round_count made =
            round(levels_[here], levels_[below], n, depth + 1, {sizes[here], sizes[below]});
        sizes[here] = made.parents;
        sizes[below] = made.children;
        found.nodes += static_cast<std::uint64_t>(made.nodes);
        found.solutions += static_cast<std::uint64_t>(made.solutions);
        if (found.solutions > job.solutions || made.of_interest != 0) return found;
        if (made.children > 0) last = std::max(last, depth + 1);
        if (made.children >= batch_size<P>) ++depth;
      }
    }
    found.whole = true;
    return found;
  }

 private:
  /// The most levels that can be open at once. Deeper ones take the place of those that are done.
  static constexpr std::size_t ring = 64;

  std::array<level<P>, ring> levels_;
};

}  // namespace backtrack::detail
