// The lanes as a subroutine of one walker: when to call them, and with what budget.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/lanes/dispatch.hpp"
#include "backtrack/detail/engines/lanes/forecast.hpp"
#include "backtrack/detail/engines/lanes/rounding.hpp"
#include "backtrack/detail/engines/lanes/tuner.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

template <suits_lanes P>
class lanes {
 public:
  /// Whether the memory limit can well afford them. If so, `lanes` must be made to hold the claim.
  static bool claim_memory(controls& shared) {
    return shared.claim_memory(sizeof(lanes), 3 * sizeof(lanes));
  }

  lanes(const P& p, controls& shared, const overrides& given, bool forced, const tuner& timings)
      : problem_{p},
        shared_{shared},
        set_{std::min(given.widest, widest_instruction_set_for<P>())},
        forced_{forced || given.force_lanes},
        most_steps_{static_cast<std::uint64_t>(given.most_steps)},
        tuner_{timings} {
    forget_sizes();
  }
  lanes(const lanes&) = delete;
  lanes& operator=(const lanes&) = delete;
  ~lanes() { shared_.return_memory(sizeof(lanes)); }

  const tuner& timings() const { return tuner_; }

  /// For the start of a piece. Forced lanes try at once, so that they also run on small trees.
  void forget_sizes() { forecast_.reset(forced_ ? 0 : unlimited); }

  /// Takes a stride by `walk(ration, with_lanes)`.
  template <std::invocable<ration, bool> Walk>
  stride take_stride(ration given, Walk walk) {
    const bool with_lanes = usable_ && (forced_ || tuner_.wants_lanes());
    if (with_lanes && !sizes_known_) forget_sizes();
    sizes_known_ = with_lanes;
    if (!forced_) given.steps = tuner_.share_of(given.steps);
    given_ = given;
    const clock::time_point start = clock::now();
    const stride done = walk(given, with_lanes);
    tuner_.learn(done, clock::now() - start);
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
  verdict attempt(const state_t<P>& top, std::size_t depth, ration spent, std::uint64_t room,
                  Sink& sink, Accept accept) {
    const std::uint64_t steps = steps_before_ + static_cast<std::uint64_t>(spent.steps);
    const std::uint64_t most =
        forecast_.budget(depth, steps, static_cast<std::uint64_t>(given_.steps), room);
    if (most == 0 || !usable_) return {};
    const lane_budget budget{std::min({most, most_steps_, given_.nodes - spent.nodes}), room,
                             shared_.depth_limit() - depth};
    const lane_call<P, Sink> call{kernel_, problem_, top, budget, shared_, sink};
    lane_count found;
    usable_ = rounds_like_the_walker([&] { found = call(set_); });
    forecast_.note_density(found.steps, found.solutions);
    if (usable_ && found.whole && accept(found)) {
      return {.descend = false, .spent = {static_cast<std::int64_t>(found.steps), found.nodes}};
    }
    forecast_.gave_up(depth, found.steps);
    return {};
  }

 private:
  const P& problem_;
  controls& shared_;
  instruction_set set_;
  bool forced_;  ///< whether or not they win
  std::uint64_t most_steps_;
  bool usable_ = true;  ///< false for good, once they may have rounded differently
  bool sizes_known_ = true;
  tuner tuner_;
  forecast forecast_;
  ration given_;
  std::uint64_t steps_before_ = 0;
  lane_kernel<P> kernel_;
  sorter<state_t<P>> sorter_;
};

}  // namespace backtrack::detail
