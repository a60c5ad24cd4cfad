// Turns Ctrl-C, and the other signals that ask a program to end, into a request to stop.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/model/threads.hpp"

namespace backtrack::detail {

/// A signal handler may do little more than set a flag, so a thread watches that and requests the
/// stop. If there is no thread to be had, the signals end the process as they usually do.
class interrupts {
 public:
  interrupts() {
    signalled_ = demanded_ = false;
    watcher_ = try_to_start_thread([this] { watch(); });
    if (!watcher_.joinable()) return;
    for (const int signal : {SIGINT, SIGTERM}) handle(signal, on_demand);
    for (const int signal : {SIGHUP, SIGXCPU}) {
      if (handle(signal, on_notice) == SIG_IGN) handle(signal, SIG_IGN);  // as by nohup
    }
    handle(SIGXFSZ, SIG_IGN);  // the write fails instead, and that is reported
  }
  interrupts(const interrupts&) = delete;
  interrupts& operator=(const interrupts&) = delete;
  ~interrupts() {
    for (; !replaced_.empty(); replaced_.pop_back())
      static_cast<void>(std::signal(replaced_.back().first, replaced_.back().second));
    {
      const std::lock_guard lock{mutex_};
      closing_ = true;
    }
    wake_.notify_one();
    if (watcher_.joinable()) watcher_.join();
  }

  std::stop_token token() const { return source_.get_token(); }

  /// From now on there is something to save, and only a second signal may end the process early.
  void protect() { protected_ = true; }

 private:
  using handler = void (*)(int);

  static void on_notice(int /*signal*/) { signalled_ = true; }
  static void on_demand(int /*signal*/) { signalled_ = demanded_ = true; }

  /// Returns the handler that it replaces.
  handler handle(int signal, handler next) {
    return replaced_.emplace_back(signal, std::signal(signal, next)).second;
  }

  /// A program that is waiting to read or write never sees the stop, so it is ended after a second.
  /// Signals within that second are echoes: `timeout` and `mpirun` send theirs twice.
  void watch() {
    using namespace std::chrono_literals;
    std::optional<clock::time_point> deadline;
    std::unique_lock lock{mutex_};
    while (!wake_.wait_for(lock, 20ms, [this] { return closing_; })) {
      if (!signalled_) continue;
      if (source_.request_stop()) deadline = clock::now() + 1s;
      const bool again = demanded_.exchange(false);
      if (clock::now() > deadline && (again || !protected_)) std::_Exit(3);
    }
  }

  static inline std::atomic<bool> signalled_{false};
  static inline std::atomic<bool> demanded_{false};  ///< by a user; SIGXCPU repeats by itself

  std::vector<std::pair<int, handler>> replaced_;
  std::stop_source source_;
  std::atomic<bool> protected_{false};
  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  std::thread watcher_;
};

}  // namespace backtrack::detail
