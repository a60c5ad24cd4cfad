// Runs the steps of a loop on several threads, the caller's among them, and waits for all.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>
#include "backtrack/detail/platform/cores.hpp"

#include "backtrack/detail/platform/threads.hpp"
#include "backtrack/detail/search/limits.hpp"

namespace backtrack::detail {

class thread_pool {
 public:
  /// An exception halts `limits`.
  explicit thread_pool(shared_limits& limits) : limits_{limits} {}

  /// How many threads a search may have.
  static std::size_t threads_for(const options& settings) {
    return settings.threads == all_cores ? usable_cores()
                                         : static_cast<std::size_t>(settings.threads);
  }
  thread_pool(const thread_pool&) = delete;
  thread_pool& operator=(const thread_pool&) = delete;
  ~thread_pool() { announce(nullptr, 0, true); }

  /// Starts helpers until there are `threads` with the caller's, or the system has no more. Returns
  /// how many there are. If the calling thread is in a step, they join that loop.
  std::size_t start(std::size_t threads) {
    helpers_.reserve(threads);
    while (helpers_.size() + 1 < threads) {
      std::jthread helper = try_to_start_thread([this] { help(); });
      if (!helper.joinable()) break;
      helpers_.push_back(std::move(helper));
    }
    return helpers_.size() + 1;
  }

  /// Calls `step(i)` for each i below `steps`. A `search_halted` only ends its thread's steps.
  /// Returns how many ran on other threads.
  std::size_t run(std::size_t steps, const std::function<void(std::size_t)>& step,
                  bool with_helpers) {
    announce(&step, steps, with_helpers);
    const std::size_t own = take_steps();
    if (with_helpers) {
      const std::lock_guard lock{mutex_};
      is_open_ = false;
    }
    while (working_ > 0) std::this_thread::yield();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return limits_.halted() ? 0 : steps - own;
  }

 private:
  void announce(const std::function<void(std::size_t)>* step, std::size_t steps, bool to_helpers) {
    {
      const std::lock_guard lock{mutex_};
      step_ = step;
      steps_ = steps;
      next_step_ = 0;
      is_open_ = to_helpers;
      if (to_helpers) ++loops_;
    }
    if (to_helpers) wake_.notify_all();
  }

  std::size_t take_steps() {
    std::size_t taken = 0;
    try {
      for (std::size_t i = 0; (i = next_step_++) < steps_; ++taken) (*step_)(i);
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the caller sees the halt
    } catch (...) {
      const std::lock_guard lock{mutex_};
      if (!failure_) failure_ = std::current_exception();
      limits_.halt(outcome::stopped);
    }
    return taken;
  }

  void help() {
    for (std::size_t seen = 0;;) {
      // Loops follow each other closely, and waking a thread takes as long as a short one.
      const clock::time_point start = clock::now();
      while (loops_ == seen && clock::now() - start < seconds{5e-4}) std::this_thread::yield();
      {
        std::unique_lock lock{mutex_};
        wake_.wait(lock, [&] { return loops_ != seen; });
        seen = loops_;
        if (step_ == nullptr) return;
        if (!is_open_) continue;
        ++working_;
      }
      take_steps();
      --working_;
    }
  }

  shared_limits& limits_;
  std::mutex mutex_;
  std::condition_variable wake_;
  const std::function<void(std::size_t)>* step_ = nullptr;  ///< null tells the helpers to end
  std::size_t steps_ = 0;
  bool is_open_ = false;  ///< whether a helper may still join the loop
  std::atomic<std::size_t> next_step_{0};
  std::atomic<std::size_t> loops_{0};
  std::atomic<std::size_t> working_{0};
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;  // last, so that they are joined first
};

}  // namespace backtrack::detail
