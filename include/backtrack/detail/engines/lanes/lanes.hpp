// The lanes as a subroutine of one walker: when to call them, and with what budget.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/lanes/engine_selector.hpp"
#include "backtrack/detail/engines/lanes/kernel.hpp"
#include "backtrack/detail/engines/lanes/subtree_size_predictor.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/platform/dispatch.hpp"
#include "backtrack/detail/platform/rounding.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/search/overrides.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

template <suits_lanes P>
class lanes {
 public:
  /// Whether the memory limit can well afford them. If so, `lanes` must be made to hold the claim.
  static bool claim_memory(shared_limits& limits) {
    return limits.claim_memory(sizeof(lanes), 3 * sizeof(lanes));
  }

  lanes(const P& p, shared_limits& limits, const overrides& given, bool forced,
        const engine_selector& selector)
      : problem_{p},
        limits_{limits},
        set_{std::min(given.widest, widest_instruction_set_for<P>())},
        has_two_widths_{set_ == instruction_set::avx512 && !given.force_lanes},
        forced_{forced},
        most_steps_{static_cast<std::uint64_t>(given.most_steps)},
        selector_{selector} {
    forget_sizes();
  }
  lanes(const lanes&) = delete;
  lanes& operator=(const lanes&) = delete;
  ~lanes() { limits_.return_memory(sizeof(lanes)); }

  const engine_selector& selector() const { return selector_; }

  /// For the start of a piece. Forced lanes try at once, so that they also run on small trees.
  void forget_sizes() { predictor_.reset(forced_ ? 0 : unlimited); }

  /// Takes a slice by `walk(budget, with_lanes)`.
  template <std::invocable<budget, bool> Walk>
  time_slice run_slice(budget given, Walk walk) {
    const bool with_lanes = usable_ && (forced_ || selector_.engines.wants_second());
    if (with_lanes && !sizes_known_) forget_sizes();
    sizes_known_ = with_lanes;
    if (!forced_) given.steps = selector_.engines.steps_for_slice(given.steps);
    given_ = given;
    if (has_two_widths_)
      set_ = selector_.widths.wants_second() ? instruction_set::avx2 : instruction_set::avx512;
    const clock::time_point start = clock::now();
    const time_slice done = walk(given, with_lanes);
    const seconds took = clock::now() - start;
    selector_.engines.learn(done, took);
    if (with_lanes && has_two_widths_) selector_.widths.learn(done, took);
    steps_before_ += static_cast<std::uint64_t>(done.steps);
    return done;
  }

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
    const std::uint64_t steps = steps_before_ + static_cast<std::uint64_t>(spent.steps);
    const std::uint64_t most = predictor_.steps_for(
        depth, steps, static_cast<std::uint64_t>(given_.steps), room > 0 ? room : unlimited);
    if (most == 0 || !usable_) return {};
    const typename lane_kernel<P>::task job{
        top, limits_, std::min({most, most_steps_, given_.nodes - spent.nodes}), room,
        limits_.depth_limit() - depth};
    lane_count found;
    usable_ = rounds_like_the_walker(
        [&] { found = dispatcher<lane_kernel<P>, Sink>::run(set_, kernel_, problem_, job, sink); });
    predictor_.note_density(found.steps, found.solutions);
    if (usable_ && found.whole && accept(found)) {
      return {.descend = false, .spent = {static_cast<std::int64_t>(found.steps), found.nodes}};
    }
    predictor_.gave_up(depth, found.steps);
    return {};
  }

  /// An `attempt` for a question that stops or prunes, and so may never come to a node that the
  /// lanes visit. An exception from one is therefore left for the walker to meet.
  template <solution_sink<state_t<P>> Sink, std::predicate<const lane_count&> Accept>
  entry_decision probe(const state_t<P>& top, std::size_t depth, budget spent, std::uint64_t room,
                       Sink sink, Accept accept) {
    try {
      return attempt(top, depth, spent, room, sink, accept);
    } catch (...) {
      usable_ = false;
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
  instruction_set set_;
  bool has_two_widths_;
  bool forced_;  ///< whether or not they win
  std::uint64_t most_steps_;
  bool usable_ = true;  ///< false for good, once they have thrown or may have rounded differently
  bool sizes_known_ = true;
  engine_selector selector_;
  subtree_size_predictor predictor_;
  budget given_;
  std::uint64_t steps_before_ = 0;
  lane_kernel<P> kernel_;
  sorter<state_t<P>> sorter_;
};

}  // namespace backtrack::detail
