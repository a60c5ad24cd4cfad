// Interrupts walkers from outside, so that they never read a clock.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <stop_token>
#include <thread>

#include "backtrack/detail/platform/threads.hpp"
#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

/// Watches `stop` and `time_limit` from the start of a search. Only a time limit costs a thread.
class stop_monitor {
 public:
  /// With `must_get_somewhere`, the time limit waits until the walkers have taken some slices.
  stop_monitor(shared_limits& limits, const options& settings, bool must_get_somewhere = false)
      : limits_{limits},
        slices_owed_{must_get_somewhere ? 4 : 0},
        time_limit_{settings.time_limit.value_or(seconds::max())},
        on_stop_{settings.stop, halt_search{&limits}} {
    if (settings.solution_limit == 0U) limits.halt(outcome::solution_limit);
    check_time_limit(start_);
    if (settings.time_limit > seconds{0}) start_watchdog();
  }

  /// Starts a thread that halts the search at its time limit. Until then it interrupts the walkers
  /// now and then, which ends a slice whose functions have turned slow.
  void start_watchdog() {
    if (watchdog_.joinable()) return;
    watchdog_ = try_to_start_thread([this] {
      while (!std::unique_lock{running_, until_next_tick()}) {
        check_time_limit(clock::now());
        limits_.interrupt();
      }
    });
  }

  /// For the end of each slice too, in case there was no thread for the watchdog.
  void check_time_limit(clock::time_point now) const {
    if (now - start_ >= time_limit_ && slices_owed_ <= 0) limits_.halt(outcome::time_limit);
  }

  /// For the end of a slice that took a step.
  void note_progress() const {
    if (slices_owed_ > 0) --slices_owed_;
  }

  seconds elapsed() const { return clock::now() - start_; }

 private:
  struct halt_search {
    shared_limits* limits;
    void operator()() const { limits->halt(outcome::stopped); }
  };

  seconds until_next_tick() const {
    const seconds tick = std::clamp(50 * limits_.pause_cost(), seconds{0.05}, seconds{2});
    if (limits_.halted_for_good()) return tick;
    return std::clamp(time_limit_ - elapsed(), seconds{slices_owed_ > 0 ? 5e-3 : 0}, tick);
  }

  shared_limits& limits_;
  mutable std::atomic<int> slices_owed_;
  clock::time_point start_ = clock::now();
  seconds time_limit_;
  std::stop_callback<halt_search> on_stop_;
  // The watchdog sleeps by waiting for this lock. With a stop_token it could hang in libstdc++ 12.
  std::timed_mutex running_;
  std::jthread watchdog_;
  std::unique_lock<std::timed_mutex> until_the_end_{running_};
};

}  // namespace backtrack::detail
