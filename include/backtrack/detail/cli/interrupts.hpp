// Turns Ctrl-C, and the other signals that ask a program to end, into a request to stop.
#pragma once

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>
#include "backtrack/detail/support/clock.hpp"

#include "backtrack/detail/platform/process.hpp"
#include "backtrack/detail/platform/threads.hpp"

namespace backtrack::detail {

/// A signal handler may do little more than set a flag, so a thread watches that and requests the
/// stop. If there is no thread to be had, the signals end the process as they usually do.
class interrupts {
 public:
  interrupts() {
    signalled_ = sent_by_user_ = by_ctrl_c_ = false;
    watcher_ = try_to_start_thread([this] {
      while (!std::unique_lock{running_, seconds{0.01}}) poll();
    });
    if (!watcher_.joinable()) return;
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

  /// For the end of the work. After Ctrl-C, the process dies of that signal once `main` has cleaned
  /// up: only then does a shell end its loop too.
  static void pass_on() {
    if (by_ctrl_c_) static_cast<void>(std::atexit(flush_and_die));
  }

  std::stop_token token() const { return source_.get_token(); }

  /// From now on there is something to save, and only a second signal may end the process early.
  void protect() { protected_ = true; }

 private:
  using handler = void (*)(int);

  static void on_warning(int /*signal*/) { signalled_ = true; }
  static void on_stop(int signal) {
    if (handlers_are_used_once) static_cast<void>(std::signal(signal, on_stop));
    if (signal == SIGINT) by_ctrl_c_ = true;
    signalled_ = sent_by_user_ = true;
  }

  static void flush_and_die() {
    std::cout.flush();
    static_cast<void>(std::fflush(nullptr));
    die();
  }

  [[noreturn]] static void die() {
    if (by_ctrl_c_ && std::signal(SIGINT, SIG_DFL) != SIG_ERR)
      static_cast<void>(std::raise(SIGINT));
    std::_Exit(3);
  }

  /// Returns the handler that it replaces.
  handler handle(int signal, handler next) {
    return replaced_.emplace_back(signal, std::signal(signal, next)).second;
  }

  /// A program that is waiting to read or write never sees the stop, so it is ended after a second.
  /// Signals within that second are repeats: `timeout` and `mpirun` send theirs twice.
  void poll() {
    if (!signalled_) return;
    if (source_.request_stop()) stopped_at_ = clock::now();
    const bool again = sent_by_user_.exchange(false);
    if (clock::now() - stopped_at_ > seconds{1} && (again || !protected_)) die();
  }

  static inline std::atomic<bool> signalled_{false};
  static inline std::atomic<bool> by_ctrl_c_{false};
  static inline std::atomic<bool> sent_by_user_{false};  ///< SIGXCPU repeats by itself

  std::vector<std::pair<int, handler>> replaced_;
  std::stop_source source_;
  clock::time_point stopped_at_;
  std::atomic<bool> protected_{false};
  std::timed_mutex running_;  ///< the watcher sleeps by waiting for it
  std::jthread watcher_;
  std::unique_lock<std::timed_mutex> until_the_end_{running_};
};

}  // namespace backtrack::detail
