// Interrupts walkers from outside, so that they never read a clock.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/model/threads.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// A thread that halts the search at its time limit. Until then it interrupts the walkers now and
/// then, which ends a stride whose functions have turned slow.
class ticker {
 public:
  ticker(controls& shared, clock::time_point start, std::optional<seconds> limit)
      : thread_{try_to_start_thread([this, &shared, start, limit] { run(shared, start, limit); })} {
  }
  ticker(const ticker&) = delete;
  ticker& operator=(const ticker&) = delete;
  ~ticker() {
    {
      const std::lock_guard lock{mutex_};
      closing_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
  }

 private:
  void run(controls& shared, clock::time_point start, std::optional<seconds> limit) {
    std::unique_lock lock{mutex_};
    while (!closing_) {
      const seconds tick = std::clamp(50 * shared.pause_cost(), seconds{0.05}, seconds{2});
      const seconds left = limit ? *limit - seconds{clock::now() - start} : tick;
      if (left <= seconds{0}) {
        shared.halt(outcome::time_limit);
        return;
      }
      if (wake_.wait_for(lock, std::min(left, tick)) == std::cv_status::timeout) shared.interrupt();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  std::thread thread_;
};

/// Watches `stop` and `time_limit` from the start of a search. Only a time limit costs a thread.
class alarm {
 public:
  alarm(controls& shared, const options& settings)
      : shared_{shared}, on_stop_{settings.stop, halter{&shared}} {
    if (settings.solution_limit == 0U) shared.halt(outcome::solution_limit);
    shared.set_deadline(start_, settings.time_limit.value_or(seconds::max()));
    if (!settings.time_limit) return;
    if (*settings.time_limit > seconds{0}) {
      ticker_.emplace(shared, start_, settings.time_limit);
    } else {
      shared.halt(outcome::time_limit);
    }
  }

  /// For a search in which someone waits for the walkers to pause.
  void start_ticking() {
    if (!ticker_) ticker_.emplace(shared_, start_, std::nullopt);
  }

  seconds elapsed() const { return clock::now() - start_; }

 private:
  struct halter {
    controls* shared;
    void operator()() const { shared->halt(outcome::stopped); }
  };

  controls& shared_;
  clock::time_point start_ = clock::now();
  std::stop_callback<halter> on_stop_;
  std::optional<ticker> ticker_;
};

}  // namespace backtrack::detail
