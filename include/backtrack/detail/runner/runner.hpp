// Runs a ledger's pieces on threads. The calling thread is one of the workers.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/model/threads.hpp"
#include "backtrack/detail/runner/cores.hpp"
#include "backtrack/detail/runner/ledger.hpp"
#include "backtrack/detail/runner/question.hpp"

namespace backtrack::detail {

class runner;

/// What the calling thread does between its strides.
class overseer {
 public:
  virtual ~overseer() = default;

  /// Returns whether more pieces may come from elsewhere, so that the runner must not end yet.
  virtual bool tend(runner& search) = 0;

  /// How long an idle calling thread may sleep before the next `tend`.
  virtual seconds patience() const { return seconds{5e-3}; }
};

inline std::size_t thread_count(const options& settings) {
  if (settings.threads != all_cores) return static_cast<std::size_t>(settings.threads);
  return usable_cores();
}

/// Its members are for the calling thread.
class runner {
 public:
  /// `lead` is the calling thread's worker.
  runner(question& asked, worker& lead, std::uint64_t node_limit)
      : question_{asked},
        threads_{thread_count(asked.settings())},
        ledger_{asked, threads_, node_limit} {
    lead_.walker = &lead;
    ledger_.enrol(lead_);
  }
  runner(const runner&) = delete;
  runner& operator=(const runner&) = delete;
  ~runner() {
    if (!closing_) abandon();
    lead_.walker->clear();
  }

  std::size_t threads() const { return threads_; }

  /// Stops the other threads, after an exception on this one.
  void abandon() {
    question_.shared().halt(outcome::stopped);
    dismiss();
  }

  /// Takes over the piece that the lead worker is walking, at the pace that it has found.
  void adopt(pace found, std::uint64_t nodes) {
    lead_.pace = found;
    ledger_.adopt(lead_, nodes);
  }

  /// Calls `use(ledger&)` under the lock.
  template <std::invocable<ledger&> Use>
  auto with_ledger(Use use) {
    const std::lock_guard lock{mutex_};
    return use(ledger_);
  }

  /// `pieces` are last first.
  void add(std::vector<piece> pieces) {
    with_ledger([&](ledger& book) {
      for (piece& work : pieces) book.add(std::move(work));
    });
  }

  record snapshot() {
    return with_ledger([](const ledger& book) { return book.snapshot(); });
  }

  /// Works until nothing is left or the search is halted, and starts no thread before `delay` has
  /// passed. Rethrows a worker's exception.
  void run(overseer& chores, seconds delay) {
    const clock::time_point start = clock::now();
    for (bool going = true; going;) {
      const bool expects_more = chores.tend(*this);
      std::unique_lock lock{mutex_};
      going = !question_.shared().halted() && (expects_more || !ledger_.empty());
      if (going && !work(lead_, lock) && !question_.shared().halted()) {
        if (deliver(lock)) continue;
        if (expects_more || !ledger_.empty()) wait(lead_, lock, chores.patience());
      }
      if (going && clock::now() - start >= delay) recruit(lock);
      deliver(lock);
    }
    dismiss();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct helper {
    seat place;
    std::unique_ptr<worker> walker;
    std::thread thread;
  };

  /// Takes one stride, if the ledger allows it.
  bool work(seat& place, std::unique_lock<std::mutex>& lock) {
    const std::optional<ration> given = ledger_.start_stride(place);
    // While someone waits for a split, strides are short.
    const seconds wanted = pace::usual_stride / (ledger_.demand() > 0 ? 4 : 1);
    announce(given.has_value());
    if (!given) return false;
    lock.unlock();
    const clock::time_point start = clock::now();
    const stride done = place.walker->advance(*given);
    const clock::time_point paused = clock::now();
    question_.shared().check_deadline(paused);
    place.pace.learn(done, paused - start, wanted);
    if (done.why != pause::finished) place.walker->locate(place.here);
    question_.shared().note_pause(clock::now() - paused);  // it grows with the depth
    lock.lock();
    if (&place != &lead_) ++question_.overridden().strides_on_other_threads;
    ledger_.end_stride(place, *given, done);
    announce(true);
    return true;
  }

  /// Wakes those who may now have something to do. Only a worker that gets on wakes the blocked,
  /// or they would wake each other for ever.
  void announce(bool got_on) {
    if (got_on && (blocked_ > 0 || ledger_.has_waiting())) wake_.notify_all();
    if (got_on || ledger_.empty() || question_.shared().halted()) wake_lead_.notify_one();
  }

  void wait(const seat& place, std::unique_lock<std::mutex>& lock, seconds patience) {
    const std::size_t holds = place.held ? 1 : 0;
    blocked_ += holds;
    (&place == &lead_ ? wake_lead_ : wake_).wait_for(lock, patience);
    blocked_ -= holds;
  }

  bool deliver(std::unique_lock<std::mutex>& lock) {
    if (!question_.collect(ledger_.front())) return false;
    wake_.notify_all();  // collecting makes room
    lock.unlock();
    question_.deliver();
    lock.lock();
    return true;
  }

  /// Starts threads while there are pieces for them, at most doubling their number.
  void recruit(std::unique_lock<std::mutex>& lock) {
    const std::size_t wanted = std::min({threads_, ledger_.takers(), 2 * (helpers_.size() + 1)});
    if (helpers_.empty() && wanted > 1) question_.share_among(threads_);
    while (helpers_.size() + 1 < wanted) {
      helper& next = *helpers_.emplace_back(std::make_unique<helper>());
      next.walker = question_.hire();
      next.place.walker = next.walker.get();
      ledger_.enrol(next.place);
      next.thread = try_to_start_thread([this, &next] { help(next.place); });
      if (!next.thread.joinable()) {  // the system has no more, and fewer will do
        threads_ = helpers_.size();
        ledger_.limit_threads(threads_);
        return;
      }
      if (question_.overridden().force_threads)
        wake_lead_.wait(lock, [this] { return helpers_running_ == helpers_.size(); });
    }
  }

  void help(seat& place) noexcept {
    std::unique_lock lock{mutex_};
    ++helpers_running_;
    wake_lead_.notify_one();
    try {
      while (!closing_ && !question_.shared().halted()) {
        if (!work(place, lock)) wait(place, lock, seconds{0.1});
      }
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!failure_) failure_ = std::current_exception();
      question_.shared().halt(outcome::stopped);
    }
    wake_lead_.notify_one();
  }

  void dismiss() {
    with_ledger([this](ledger&) { closing_ = true; });
    wake_.notify_all();
    for (const std::unique_ptr<helper>& each : helpers_) {
      if (each->thread.joinable()) each->thread.join();
    }
  }

  question& question_;
  std::size_t threads_;
  std::mutex mutex_;
  std::condition_variable wake_;       ///< for the helpers
  std::condition_variable wake_lead_;  ///< for the calling thread
  ledger ledger_;
  seat lead_;
  std::vector<std::unique_ptr<helper>> helpers_;
  std::size_t helpers_running_ = 0;
  std::size_t blocked_ = 0;  ///< workers that hold a piece, and wait for nodes or for room
  bool closing_ = false;
  std::exception_ptr failure_;
};

}  // namespace backtrack::detail
