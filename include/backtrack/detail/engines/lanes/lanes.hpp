// The lanes as a subroutine of one walker.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/lanes/kernel.hpp"
#include "backtrack/detail/platform/dispatch.hpp"
#include "backtrack/detail/platform/rounding.hpp"

namespace backtrack::detail {

template <suits_lanes P>
class lanes : public lane_planner {
 public:
  /// Whether the memory limit can well afford them. If so, `lanes` must be made to hold the claim.
  static bool claim_memory(shared_limits& limits) {
    return limits.claim_memory(sizeof(lanes), 3 * sizeof(lanes));
  }

  lanes(const P& p, shared_limits& limits, const overrides& given, bool forced,
        const engine_selector& selector)
      : lane_planner{widest_instruction_set_for<P>(), given, forced, selector},
        problem_{p},
        limits_{limits} {}

  lanes(const lanes&) = delete;
  lanes& operator=(const lanes&) = delete;
  ~lanes() { limits_.return_memory(sizeof(lanes)); }

  /// A sink for one `attempt`.
  sorter<state_t<P>>& empty_sorter() {
    sorter_.clear();
    return sorter_;
  }

  /// Searches below a node that the walker enters, if that looks small enough and holds no more
  /// than `room` solutions. Then `accept(count)` may still refuse the result.
  template <solution_sink<state_t<P>> Sink, std::predicate<const lane_count&> Accept>
  entry_decision attempt(const state_t<P>& top, std::size_t depth, budget spent, std::uint64_t room,
                         Sink& sink, Accept accept) {
    const std::uint64_t steps = steps_for(depth, spent, room);
    if (steps == 0) return {};
    const typename lane_kernel<P>::task job{top, limits_, steps, room,
                                            limits_.depth_limit() - depth};
    // All that only count share one kernel.
    using kind = std::conditional_t<std::derived_from<Sink, only_count> && !probe_for<Sink, P>,
                                    only_count, Sink>;
    lane_count found;
    const bool is_exact = rounds_like_the_walker([&] {
      found = dispatcher<lane_kernel<P>, kind>::run(instructions(), kernel_, problem_, job, sink);
    });
    if (!is_exact) disable();
    return conclude(depth, found, is_exact && found.whole && accept(found));
  }

  /// An `attempt` for a question that stops or prunes, and so may never come to a node that the
  /// lanes visit. An exception from one is therefore left for the walker to meet.
  template <solution_sink<state_t<P>> Sink, std::predicate<const lane_count&> Accept>
  entry_decision probe(const state_t<P>& top, std::size_t depth, budget spent, std::uint64_t room,
                       Sink sink, Accept accept) {
    try {
      return attempt(top, depth, spent, room, sink, accept);
    } catch (...) {
      disable();
      return {};
    }
  }

  /// The same where any solution is of interest.
  template <std::derived_from<only_count> Sink>
  entry_decision probe(const state_t<P>& top, std::size_t depth, budget spent, Sink sink) {
    return probe(top, depth, spent, 0, sink, [](const lane_count&) { return true; });
  }

 private:
  const P& problem_;
  shared_limits& limits_;
  lane_kernel<P> kernel_;
  sorter<state_t<P>> sorter_;
};

}  // namespace backtrack::detail
