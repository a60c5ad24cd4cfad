// A thread that calls a function now and then, until it is destroyed.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "backtrack/detail/platform/threads.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

class periodic_thread {
 public:
  /// `tick` returns the time until its next call.
  periodic_thread(seconds first_wait, std::function<seconds()> tick)
      : thread_{try_to_start_thread([this, wait = first_wait, tick = std::move(tick)]() mutable {
          std::unique_lock lock{mutex_};
          while (!wake_.wait_for(lock, wait, [this] { return closing_; })) wait = tick();
        })} {}
  periodic_thread(const periodic_thread&) = delete;
  periodic_thread& operator=(const periodic_thread&) = delete;
  ~periodic_thread() {
    {
      const std::lock_guard lock{mutex_};
      closing_ = true;
    }
    wake_.notify_one();
    if (is_running()) thread_.join();
  }

  /// False if the system had no thread to give.
  bool is_running() const { return thread_.joinable(); }

 private:
  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace backtrack::detail
