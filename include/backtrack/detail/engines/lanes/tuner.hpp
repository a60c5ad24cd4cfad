// Finds out whether the lanes pay on the problem in hand, by timing real strides. No work is lost.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

/// Keeps to the faster of the walker alone and the walker with the lanes. The other gets a short
/// trial at ever longer intervals: trees change on the way, and one timing can be wrong.
class tuner {
 public:
  /// The fewest steps whose time says something.
  static constexpr std::int64_t shortest_timing = 16384;

  /// Whether the next stride should use the lanes.
  bool wants_lanes() const { return lanes_lead_ != on_trial_; }

  /// The steps for the next stride, out of `steps`. A close rival gets nearly all, since lanes are
  /// slower in short strides; a poor one gets little of the time.
  std::int64_t share_of(std::int64_t steps) const {
    if (rival_speed_ == 0) return std::min(steps, (on_trial_ ? 8 : 1) * shortest_timing);
    if (!on_trial_) return steps;
    const double rank = std::min(rival_speed_ / speed_, 1.0);
    const auto share = static_cast<std::int64_t>(static_cast<double>(steps) * rank * rank);
    return std::min(steps, std::max(share, shortest_timing));
  }

  /// Books the stride that followed `wants_lanes`.
  void learn(const stride& done, seconds took) {
    // Short strides add up until they make one timing.
    steps_ += done.steps;
    nodes_ += done.nodes;
    took_ += took;
    if (steps_ < shortest_timing && took_ < seconds{1e-3}) return;
    const double speed = static_cast<double>(nodes_ + 1) / std::max(took_.count(), 1e-9);
    steps_ = 0;
    nodes_ = 0;
    took_ = {};
    if (on_trial_) {
      judge(speed);
    } else {
      // Being descheduled only ever makes a timing slower, so one slow stride proves little.
      speed_ = std::max(speed, speed_ * 0.95);
      on_trial_ = --strides_to_trial_ == 0;
    }
  }

 private:
  void judge(double trial_speed) {
    const bool upset = trial_speed > speed_;
    lanes_lead_ = lanes_lead_ != upset;
    rival_speed_ = std::min(speed_, trial_speed);
    speed_ = std::max(speed_, trial_speed);
    const int patience = speed_ > 1.3 * rival_speed_ ? 4 : 2;
    interval_ = std::min((upset ? 1 : interval_) * patience, 128);
    strides_to_trial_ = interval_;
    on_trial_ = false;
  }

  bool lanes_lead_ = false;
  bool on_trial_ = false;
  double speed_ = 0;        ///< of the leader, in nodes a second
  double rival_speed_ = 0;  ///< 0 before its first trial
  int interval_ = 1;
  int strides_to_trial_ = 1;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  seconds took_{};
};

}  // namespace backtrack::detail
