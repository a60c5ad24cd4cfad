// When a walker calls the lanes, with what budget, and at which width.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include "backtrack/detail/engines/lanes/engine_selector.hpp"
#include "backtrack/detail/engines/lanes/subtree_size_predictor.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/search/overrides.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

/// What the lanes found below a node. Unless `whole`, they gave up, and their steps were wasted.
struct lane_count {
  bool whole = false;
  std::uint64_t steps = 0;
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
};

class lane_planner {
 public:
  /// `forced` lanes are used whether or not they win.
  lane_planner(instruction_set widest, const overrides& given, bool forced,
               const engine_selector& selector)
      : widest_{std::min(given.widest, widest)},
        set_{widest_},
        has_two_widths_{set_ >= instruction_set::avx512 && !given.force_lanes},
        forced_{forced},
        most_steps_{static_cast<std::uint64_t>(given.most_steps)},
        selector_{selector} {
    forget_sizes();
  }

  const engine_selector& selector() const { return selector_; }
  instruction_set instructions() const { return set_; }

  /// For the start of a piece. Forced lanes try at once, so that they also run on small trees.
  BACKTRACK_NOINLINE void forget_sizes() { predictor_.reset(forced_ ? 0 : unlimited); }

  /// For good, once they have thrown or may have rounded differently.
  void disable() { usable_ = false; }

  /// May shorten the slice. Returns whether it is one with the lanes.
  BACKTRACK_NOINLINE bool start_slice(budget& given) {
    const bool had_lanes =
        std::exchange(with_lanes_, usable_ && (forced_ || selector_.engines.wants_second()));
    if (with_lanes_ && !had_lanes) forget_sizes();
    if (!forced_) given.steps = selector_.engines.steps_for_slice(given.steps);
    given_ = given;
    if (has_two_widths_) set_ = selector_.widths.wants_second() ? instruction_set::avx2 : widest_;
    start_ = clock::now();
    return with_lanes_;
  }

  BACKTRACK_NOINLINE void end_slice(const time_slice& done) {
    const seconds took = clock::now() - start_;
    selector_.engines.learn(done, took);
    if (with_lanes_ && has_two_widths_) selector_.widths.learn(done, took);
    steps_before_ += static_cast<std::uint64_t>(done.steps);
  }

  /// The steps that the lanes get below a node that the walker enters, if that looks small enough
  /// and seems to hold no more than `room` solutions; or else 0.
  BACKTRACK_NOINLINE std::uint64_t steps_for(std::size_t depth, budget spent, std::uint64_t room) {
    const std::uint64_t steps = steps_before_ + static_cast<std::uint64_t>(spent.steps);
    const std::uint64_t most = predictor_.steps_for(
        depth, steps, static_cast<std::uint64_t>(given_.steps), room > 0 ? room : unlimited);
    return usable_ ? std::min({most, most_steps_, given_.nodes - spent.nodes}) : 0;
  }

  /// What the walker is to do after the lanes, whose result the question may not have `taken`.
  BACKTRACK_NOINLINE entry_decision conclude(std::size_t depth, const lane_count& found,
                                             bool taken) {
    predictor_.note_density(found.steps, found.solutions);
    if (taken)
      return {.descend = false, .spent = {static_cast<std::int64_t>(found.steps), found.nodes}};
    predictor_.gave_up(depth, found.steps);
    return {};
  }

 private:
  instruction_set widest_;
  instruction_set set_;
  bool has_two_widths_;
  bool forced_;
  std::uint64_t most_steps_;
  bool usable_ = true;
  engine_selector selector_;
  subtree_size_predictor predictor_;
  std::uint64_t steps_before_ = 0;

  // Of this slice.
  bool with_lanes_ = true;
  budget given_;
  clock::time_point start_;
};

}  // namespace backtrack::detail
