// Turns Ctrl-C, and the other signals that ask a program to end, into a request to stop.
#pragma once

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "backtrack/detail/platform/process.hpp"
#include "backtrack/detail/support/periodic_thread.hpp"

namespace backtrack::detail {

/// A signal handler may do little more than set a flag, so a thread watches that and requests the
/// stop. If there is no thread to be had, the signals end the process as they usually do.
class interrupts {
 public:
  interrupts() {
    signalled_ = sent_by_user_ = false;
    if (!watcher_.emplace(poll_interval, [this] { return poll(); }).is_running()) return;
    for (const int signal : stop_signals) handle(signal, on_stop);
    for (const int signal : warning_signals) {
      if (handle(signal, on_warning) == SIG_IGN) handle(signal, SIG_IGN);  // as by nohup
    }
    for (const int signal : error_signals) handle(signal, SIG_IGN);
  }
  interrupts(const interrupts&) = delete;
  interrupts& operator=(const interrupts&) = delete;
  ~interrupts() {
    for (; !replaced_.empty(); replaced_.pop_back())
      static_cast<void>(std::signal(replaced_.back().first, replaced_.back().second));
  }

  std::stop_token token() const { return source_.get_token(); }

  /// From now on there is something to save, and only a second signal may end the process early.
  void protect() { protected_ = true; }

 private:
  using handler = void (*)(int);

  static constexpr seconds poll_interval{0.01};

  static void on_warning(int /*signal*/) { signalled_ = true; }
  static void on_stop(int signal) {
    if (handlers_are_used_once) static_cast<void>(std::signal(signal, on_stop));
    signalled_ = sent_by_user_ = true;
  }

  /// Returns the handler that it replaces.
  handler handle(int signal, handler next) {
    return replaced_.emplace_back(signal, std::signal(signal, next)).second;
  }

  /// A program that is waiting to read or write never sees the stop, so it is ended after a second.
  /// Signals within that second are repeats: `timeout` and `mpirun` send theirs twice.
  seconds poll() {
    if (!signalled_) return poll_interval;
    if (source_.request_stop()) stopped_at_ = clock::now();
    const bool again = sent_by_user_.exchange(false);
    if (clock::now() - stopped_at_ > seconds{1} && (again || !protected_)) std::_Exit(3);
    return poll_interval;
  }

  static inline std::atomic<bool> signalled_{false};
  static inline std::atomic<bool> sent_by_user_{false};  ///< SIGXCPU repeats by itself

  std::vector<std::pair<int, handler>> replaced_;
  std::stop_source source_;
  clock::time_point stopped_at_;
  std::atomic<bool> protected_{false};
  std::optional<periodic_thread> watcher_;
};

}  // namespace backtrack::detail
