// Finds the fastest way to walk the problem in hand, by timing real strides. No work is lost.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

/// The walker alone, or the walker with one of the two forms of the lanes.
enum class gait { scalar, fused, staged };

/// Keeps to the best gait, and gives each of the others a short trial at ever longer intervals:
/// trees change on the way, and one timing can be wrong.
class tuner {
 public:
  /// It chooses among `first` to `last`, and starts with `first`.
  tuner(gait first, gait last) : first_{first}, last_{last}, best_{first}, next_{first} {}

  gait next() const { return next_; }

  /// The steps that the next gait gets, where the best would get `steps`. A close rival gets nearly
  /// all, since lanes are slower in short strides; a poor one gets little of the time.
  std::int64_t share_of(std::int64_t steps) const {
    if (next_ == best_) return steps;
    const double rank =
        speed_of(next_) > 0 ? std::min(speed_of(next_) / speed_of(best_), 1.0) : 0.7;
    const auto share = static_cast<std::int64_t>(static_cast<double>(steps) * rank * rank);
    return std::min(steps, std::max(share, shortest_timing));
  }

  /// Books a stride in the gait that `next` gave.
  void learn(std::int64_t steps, std::uint64_t nodes, seconds took) {
    // Short strides add up until they make one timing.
    steps_ += steps;
    nodes_ += nodes;
    took_ += took;
    if (steps_ < shortest_timing && took_ < seconds{1e-3}) return;
    const double speed = static_cast<double>(nodes_) / std::max(took_.count(), 1e-9);
    steps_ = 0;
    nodes_ = 0;
    took_ = {};

    // Being descheduled only ever makes a timing slower, so one slow stride proves little.
    double& known = speeds_[static_cast<std::size_t>(next_)];
    known = next_ == best_ ? std::max(speed, known * 0.95) : speed;
    if (next_ == best_ && --strides_to_trial_ > 0) return;

    // The walker alone goes last, because the lanes must learn the sizes of subtrees again after
    // it.
    int trial = static_cast<int>(next_ == best_ ? after(last_) : next_) - 1;
    if (trial == static_cast<int>(best_)) --trial;
    if (trial >= static_cast<int>(first_)) {
      next_ = static_cast<gait>(trial);
    } else {
      choose();
    }
  }

 private:
  static constexpr std::int64_t shortest_timing = 16384;

  static gait after(gait one) { return static_cast<gait>(static_cast<int>(one) + 1); }
  double speed_of(gait one) const { return speeds_[static_cast<std::size_t>(one)]; }

  void choose() {
    const gait before = best_;
    double runner_up = 0;
    for (gait each = first_; each <= last_; each = after(each)) {
      if (speed_of(each) > speed_of(best_)) best_ = each;
    }
    for (gait each = first_; each <= last_; each = after(each)) {
      if (each != best_) runner_up = std::max(runner_up, speed_of(each));
    }
    const bool clear_lead = speed_of(best_) > 1.3 * runner_up;
    interval_ = best_ != before ? 2 : std::min(interval_ * (clear_lead ? 4 : 2), 128);
    strides_to_trial_ = interval_;
    next_ = best_;
  }

  gait first_;
  gait last_;
  gait best_;
  gait next_;
  std::array<double, 3> speeds_{};  ///< nodes a second
  int interval_ = 2;
  int strides_to_trial_ = 1;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  seconds took_{};
};

}  // namespace backtrack::detail
