// Runs a scheduler's pieces on threads. The calling thread is one of the workers.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/scheduler.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/platform/cores.hpp"
#include "backtrack/detail/platform/threads.hpp"

namespace backtrack::detail {

class runner;

/// What the calling thread does between its slices.
class poll_hook {
 public:
  virtual ~poll_hook() = default;

  /// Returns whether more pieces may come from elsewhere, so that the runner must not end yet.
  virtual bool poll(runner& search) = 0;

  /// How long an idle calling thread may sleep before the next `poll`.
  virtual seconds poll_interval() const { return seconds{5e-3}; }
};

/// Its members are for the calling thread.
class runner {
 public:
  runner(question& asked, worker& callers_worker, const stop_monitor& monitor,
         std::uint64_t node_limit)
      : question_{asked},
        monitor_{monitor},
        threads_{asked.settings.threads == all_cores
                     ? usable_cores()
                     : static_cast<std::size_t>(asked.settings.threads)},
        scheduler_{asked, threads_, node_limit},
        caller_{&callers_worker} {
    scheduler_.add_slot(caller_);
  }
  runner(const runner&) = delete;
  runner& operator=(const runner&) = delete;
  ~runner() {
    if (!closing_) abandon();
    caller_.worker->clear();
  }

  std::size_t threads() const { return threads_; }

  /// Stops the other threads, after an exception on this one.
  void abandon() {
    question_.limits.halt(outcome::stopped);
    join_helpers();
  }

  /// Takes over the piece that the caller's worker is `nodes` into.
  void adopt(slice_sizer sizer, std::uint64_t nodes) {
    caller_.sizer = sizer;
    scheduler_.adopt(caller_, nodes);
  }

  /// Calls `use(scheduler&)` under the lock.
  template <std::invocable<scheduler&> Use>
  auto with_scheduler(Use use) {
    const std::lock_guard lock{mutex_};
    return use(scheduler_);
  }

  /// Before `run`. `pieces` are last first.
  void add(std::vector<piece> pieces) {
    for (piece& work : pieces) scheduler_.add(std::move(work));
  }

  snapshot take_snapshot(const std::vector<piece>& exported = {}) {
    return with_scheduler([&](const scheduler& work) { return work.take_snapshot(exported); });
  }

  /// Works until nothing is left or the search is halted, and starts no thread before `delay` has
  /// passed. Rethrows a worker's exception.
  void run(poll_hook& hook, seconds delay) {
    const clock::time_point start = clock::now();
    for (bool going = true; going;) {
      const bool expects_more = hook.poll(*this);
      held_lock lock{mutex_};
      going = !question_.limits.halted() && (expects_more || !scheduler_.empty());
      if (going && !run_slice(caller_, lock) && !question_.limits.halted()) {
        if (deliver(lock)) continue;
        if (expects_more || !scheduler_.empty()) wait(caller_, lock, hook.poll_interval());
      }
      if (going && clock::now() - start >= delay) start_helpers(lock);
      deliver(lock);
    }
    join_helpers();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  using held_lock = std::unique_lock<std::mutex>;

  /// A thread other than the caller's.
  struct helper {
    std::unique_ptr<detail::worker> worker;
    worker_slot slot{worker.get()};
    std::thread thread{};
  };

  /// Returns whether the scheduler had a slice for `slot`.
  bool run_slice(worker_slot& slot, held_lock& lock) {
    const std::optional<budget> given = scheduler_.start_slice(slot);
    // While someone waits for a split, slices are short.
    const seconds wanted = slice_sizer::usual_slice / (scheduler_.demand() > 0 ? 4 : 1);
    wake_others(given.has_value());
    if (!given) return false;
    lock.unlock();
    const clock::time_point start = clock::now();
    const time_slice done = slot.worker->advance(*given);
    const clock::time_point paused = clock::now();
    if (done.steps > 0) monitor_.note_progress();
    monitor_.check_time_limit(paused);
    slot.sizer.learn(done, paused - start, wanted);
    if (done.why != pause_reason::finished) slot.worker->locate(slot.here);
    question_.limits.note_pause(clock::now() - paused);  // it grows with the depth
    lock.lock();
    if (&slot != &caller_) ++question_.overridden.slices_on_other_threads;
    scheduler_.end_slice(slot, *given, done);
    wake_others(true);
    return true;
  }

  /// Wakes those who may now have something to do. Only a worker that makes progress wakes the
  /// blocked, or they would wake each other for ever.
  void wake_others(bool made_progress) {
    if (made_progress && (blocked_ > 0 || scheduler_.has_waiting())) wake_helpers_.notify_all();
    if (made_progress || scheduler_.empty() || question_.limits.halted()) wake_caller_.notify_one();
  }

  void wait(const worker_slot& slot, held_lock& lock, seconds timeout) {
    const std::size_t holds = slot.held ? 1 : 0;
    blocked_ += holds;
    (&slot == &caller_ ? wake_caller_ : wake_helpers_).wait_for(lock, timeout);
    blocked_ -= holds;
  }

  bool deliver(held_lock& lock) {
    delivery_queue* const queue = question_.deliveries;
    if (queue == nullptr || !queue->collect(scheduler_.front())) return false;
    wake_helpers_.notify_all();  // collecting makes room
    lock.unlock();
    queue->deliver();
    lock.lock();
    return true;
  }

  /// Starts threads while there are pieces for them, at most doubling their number.
  void start_helpers(held_lock& lock) {
    const std::size_t wanted =
        std::min({threads_, scheduler_.useful_threads(), 2 * (helpers_.size() + 1)});
    if (helpers_.empty() && wanted > 1) {
      if (question_.cache != nullptr) question_.cache->use_locks();
      if (question_.deliveries != nullptr) question_.deliveries->expect_threads(threads_);
    }
    while (helpers_.size() + 1 < wanted) {
      helpers_.push_back({question_.make_worker()});
      helper& next = helpers_.back();
      scheduler_.add_slot(next.slot);
      next.thread = try_to_start_thread([this, &next] { run_helper(next.slot); });
      if (!next.thread.joinable()) {  // the system has no more, and fewer will do
        threads_ = helpers_.size();
        return scheduler_.limit_threads(threads_);
      }
      if (question_.overridden.force_threads)
        wake_caller_.wait(lock, [this] { return helpers_running_ == helpers_.size(); });
    }
  }

  void run_helper(worker_slot& slot) noexcept {
    held_lock lock{mutex_};
    ++helpers_running_;
    wake_caller_.notify_one();
    try {
      while (!closing_ && !question_.limits.halted()) {
        if (!run_slice(slot, lock)) wait(slot, lock, seconds{0.1});
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!failure_) failure_ = std::current_exception();
      question_.limits.halt(outcome::stopped);
    }
    wake_caller_.notify_one();
  }

  void join_helpers() {
    with_scheduler([this](scheduler&) { closing_ = true; });
    wake_helpers_.notify_all();
    for (helper& each : helpers_) {
      if (each.thread.joinable()) each.thread.join();
    }
  }

  question& question_;
  const stop_monitor& monitor_;
  std::size_t threads_;
  std::mutex mutex_;
  std::condition_variable wake_helpers_;
  std::condition_variable wake_caller_;
  scheduler scheduler_;
  worker_slot caller_;
  std::list<helper> helpers_;
  std::size_t helpers_running_ = 0;
  std::size_t blocked_ = 0;  ///< workers that hold a piece, and wait for nodes or for room
  bool closing_ = false;
  std::exception_ptr failure_;
};

}  // namespace backtrack::detail
