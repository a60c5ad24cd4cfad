// Runs a scheduler's pieces on threads. The calling thread is one of the workers.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/scheduler.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/parallel/thread_pool.hpp"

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
        threads_{std::min(thread_pool::threads_for(asked.settings), asked.traits.most_threads)},
        scheduler_{asked, threads_, node_limit},
        caller_{&callers_worker} {
    scheduler_.add_slot(caller_);
  }
  runner(const runner&) = delete;
  runner& operator=(const runner&) = delete;
  ~runner() { caller_.worker->clear(); }

  std::size_t threads() const { return threads_; }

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
    for (std::size_t i = 1; i < threads_ && question_.traits.sharing == sharing::portfolio; ++i)
      scheduler_.add({});
    pool_.run(
        threads_, [&](std::size_t thread) { thread == 0 ? lead(hook, delay) : help(); }, true);
  }

 private:
  using held_lock = std::unique_lock<std::mutex>;

  /// A thread other than the caller's.
  struct helper {
    std::unique_ptr<detail::worker> worker;
    worker_slot slot{worker.get()};
  };

  /// The calling thread's part. However it ends, the helpers end too.
  void lead(poll_hook& hook, seconds delay) {
    const auto close = [](runner* self) {
      self->with_scheduler([self](scheduler&) { self->closing_ = true; });
      self->question_.limits.interrupt();
      self->wake_helpers_.notify_all();
    };
    const std::unique_ptr<runner, decltype(close)> until_the_end{this};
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
  }

  void help() {
    held_lock lock{mutex_};
    if (closing_) return;
    helpers_.push_back({question_.make_worker()});
    worker_slot& slot = helpers_.back().slot;
    scheduler_.add_slot(slot);
    wake_caller_.notify_one();
    while (!closing_ && !question_.limits.halted()) {
      if (!run_slice(slot, lock)) wait(slot, lock, seconds{0.1});
    }
  }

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
    const std::size_t wanted = std::min({threads_, scheduler_.useful_threads(), 2 * started_});
    if (wanted <= started_) return;
    if (started_ == 1 && question_.cache != nullptr) question_.cache->use_locks();
    if (started_ == 1 && question_.deliveries != nullptr)
      question_.deliveries->expect_threads(threads_);
    started_ = pool_.start(wanted);
    if (started_ < wanted) scheduler_.limit_threads(threads_ = started_);  // the system has no more
    while (question_.overridden.force_threads && helpers_.size() + 1 < started_ &&
           !question_.limits.halted())
      wait(caller_, lock, seconds{0.01});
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
  std::size_t started_ = 1;  ///< threads, with the caller's
  std::size_t blocked_ = 0;  ///< workers that hold a piece, and wait for nodes or for room
  bool closing_ = false;
  thread_pool pool_{question_.limits};
};

}  // namespace backtrack::detail
