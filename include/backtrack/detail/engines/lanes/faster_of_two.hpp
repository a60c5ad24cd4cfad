// Chooses between two ways to run a slice, from the times of earlier slices.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

/// Starts with the first way, and keeps to the faster. The other gets a short trial at ever longer
/// intervals: trees change on the way, and one timing can be wrong.
class faster_of_two {
 public:
  /// The fewest steps whose time says something.
  static constexpr std::int64_t shortest_timing = 16384;

  explicit faster_of_two(int first_interval)
      : interval_{first_interval}, slices_to_trial_{first_interval} {}

  /// Whether the next slice should go the second way.
  bool wants_second() const { return second_is_faster_ != on_trial_; }

  bool has_timed_both() const { return slower_speed_ > 0; }

  /// The steps for the next slice, out of `steps`. On trial, a close second gets nearly all, since
  /// lanes are slower in short slices; a poor one gets little of the time.
  std::int64_t steps_for_slice(std::int64_t steps) const {
    if (!has_timed_both()) return std::min(steps, (on_trial_ ? 8 : 1) * shortest_timing);
    if (!on_trial_) return steps;
    const double ratio = std::min(slower_speed_ / speed_, 1.0);
    const auto part = static_cast<std::int64_t>(static_cast<double>(steps) * ratio * ratio);
    return std::min(steps, std::max(part, shortest_timing));
  }

  /// Learns from the slice that followed `wants_second`.
  void learn(const time_slice& done, seconds took) {
    // Short slices add up until they make one timing.
    steps_ += done.steps;
    nodes_ += done.nodes;
    took_ += took;
    if (steps_ < shortest_timing && took_ < seconds{1e-3}) return;
    const double speed = static_cast<double>(nodes_ + 1) / std::max(took_.count(), 1e-9);
    steps_ = 0;
    nodes_ = 0;
    took_ = {};
    if (on_trial_) {
      end_trial(speed);
    } else {
      // Being descheduled only ever makes a timing slower, so one slow slice proves little.
      speed_ = std::max(speed, speed_ * 0.95);
      on_trial_ = --slices_to_trial_ == 0;
    }
  }

 private:
  void end_trial(double trial_speed) {
    const bool changes = trial_speed > speed_;
    second_is_faster_ = second_is_faster_ != changes;
    slower_speed_ = std::min(speed_, trial_speed);
    speed_ = std::max(speed_, trial_speed);
    const int growth = speed_ > 1.3 * slower_speed_ ? 4 : 2;
    interval_ = std::min((changes ? 1 : interval_) * growth, 128);
    slices_to_trial_ = interval_;
    on_trial_ = false;
  }

  bool second_is_faster_ = false;
  bool on_trial_ = false;
  double speed_ = 0;         ///< of the faster, in nodes a second
  double slower_speed_ = 0;  ///< 0 before its first trial
  int interval_;
  int slices_to_trial_;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  seconds took_{};
};

}  // namespace backtrack::detail
