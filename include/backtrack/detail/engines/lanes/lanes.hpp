// The lanes as a subroutine of one walker: when to call them, with what budget, and in which form.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/lanes/dispatch.hpp"
#include "backtrack/detail/engines/lanes/forecast.hpp"
#include "backtrack/detail/engines/lanes/tuner.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

/// What the lanes may use. Tests and benchmarks narrow it; users get all that the CPU has.
struct lane_choice {
  instruction_set widest = instruction_set::avx512;
  gait first_form = gait::fused;
  gait last_form = gait::staged;
};

template <suits_lanes P>
class lanes {
 public:
  /// Whether the memory limit can well afford them. If so, `lanes` must be made to hold the claim.
  static bool claim_memory(controls& shared) {
    return shared.claim_memory(sizeof(lanes), 3 * sizeof(lanes));
  }

  /// With `forced`, they are used whether or not they win.
  lanes(const P& p, controls& shared, bool forced, lane_choice choice)
      : problem_{p},
        shared_{shared},
        set_{std::min(choice.widest, best_instruction_set())},
        forced_{forced},
        tuner_{forced ? choice.first_form : gait::scalar,
               set_ == instruction_set::portable ? choice.first_form : choice.last_form} {
    forget_sizes();
  }
  lanes(const lanes&) = delete;
  lanes& operator=(const lanes&) = delete;
  ~lanes() { shared_.return_memory(sizeof(lanes)); }

  const tuner& timings() const { return tuner_; }
  void adopt(const tuner& timings) { tuner_ = timings; }

  /// For the start of a piece. Forced lanes try at once, so that they also run on small trees.
  void forget_sizes() { forecast_.reset(forced_ ? 0 : unlimited); }

  /// Takes a stride by `walk(ration, with_lanes)`, in the gait that is due.
  template <std::invocable<ration, bool> Walk>
  stride take_stride(ration given, Walk walk) {
    const bool with_lanes = tuner_.next() != gait::scalar;
    if (with_lanes && !sizes_known_) forget_sizes();
    sizes_known_ = with_lanes;
    given.steps = tuner_.share_of(given.steps);
    given_ = given;
    const clock::time_point start = clock::now();
    const stride done = walk(given, with_lanes);
    tuner_.learn(done.steps, done.nodes, clock::now() - start);
    steps_before_ += static_cast<std::uint64_t>(done.steps);
    return done;
  }

  /// Counts what is below a node that the walker enters, if that looks small enough.
  template <solution_sink<P> Sink>
  lane_count attempt(const state_t<P>& top, std::size_t depth, ration spent, Sink& sink) {
    const std::uint64_t steps = steps_before_ + static_cast<std::uint64_t>(spent.steps);
    const std::uint64_t most =
        forecast_.budget(depth, steps, static_cast<std::uint64_t>(given_.steps));
    if (most == 0) return {};
    const lane_budget budget{std::min(most, given_.nodes - spent.nodes),
                             shared_.depth_limit() - depth};
    const lane_count found = lane_call<P, Sink>{kernel_, problem_, top, budget, shared_, sink}(
        set_, tuner_.next() == gait::staged);
    if (!found.whole) give_up(depth, found.steps);
    return found;
  }

  /// The caller can't use the count, and will walk the subtree.
  void give_up(std::size_t depth, std::uint64_t steps) { forecast_.gave_up(depth, steps); }

 private:
  const P& problem_;
  controls& shared_;
  instruction_set set_;
  bool forced_;
  bool sizes_known_ = true;
  tuner tuner_;
  forecast forecast_;
  ration given_;
  std::uint64_t steps_before_ = 0;
  lane_kernel<P> kernel_;
};

}  // namespace backtrack::detail
