// Interrupts walkers from outside, so that they never read a clock.
#pragma once

#include <algorithm>
#include <optional>
#include <stop_token>

#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/support/periodic_thread.hpp"

namespace backtrack::detail {

/// Watches `stop` and `time_limit` from the start of a search. Only a time limit costs a thread.
class stop_monitor {
 public:
  stop_monitor(shared_limits& limits, const options& settings)
      : limits_{limits},
        time_limit_{settings.time_limit.value_or(seconds::max())},
        on_stop_{settings.stop, halt_search{&limits}} {
    if (settings.solution_limit == 0U) limits.halt(outcome::solution_limit);
    check_time_limit(start_);
    if (settings.time_limit > seconds{0}) start_watchdog();
  }

  /// Starts a thread that halts the search at its time limit. Until then it interrupts the walkers
  /// now and then, which ends a slice whose functions have turned slow.
  void start_watchdog() {
    if (watchdog_) return;
    watchdog_.emplace(until_next_tick(), [this] {
      check_time_limit(clock::now());
      limits_.interrupt();
      return until_next_tick();
    });
  }

  bool has_watchdog() const { return watchdog_ && watchdog_->is_running(); }

  /// For the end of each slice too, in case there was no thread for the watchdog.
  void check_time_limit(clock::time_point now) const {
    if (now - start_ >= time_limit_) limits_.halt(outcome::time_limit);
  }

  seconds elapsed() const { return clock::now() - start_; }

 private:
  struct halt_search {
    shared_limits* limits;
    void operator()() const { limits->halt(outcome::stopped); }
  };

  seconds until_next_tick() const {
    const seconds tick = std::clamp(50 * limits_.pause_cost(), seconds{0.05}, seconds{2});
    return limits_.halted_for_good() ? tick : std::min(tick, time_limit_ - elapsed());
  }

  shared_limits& limits_;
  clock::time_point start_ = clock::now();
  seconds time_limit_;
  std::stop_callback<halt_search> on_stop_;
  std::optional<periodic_thread> watchdog_;
};

}  // namespace backtrack::detail
