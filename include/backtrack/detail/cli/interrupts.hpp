// Turns Ctrl-C and SIGTERM into a request to stop.
#pragma once

#include <pthread.h>
#include <signal.h>  // NOLINT(modernize-deprecated-headers): POSIX declares sigwait here
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <stop_token>
#include <thread>

#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

/// Blocks the two signals in this thread and those that it starts, and waits for them in a thread
/// of its own, where it is safe to request a stop. Make it before any other thread.
class interrupts {
 public:
  interrupts() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGINT);
    sigaddset(&signals_, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals_, &before_);
    watcher_ = std::thread{[this] { watch(); }};
  }
  interrupts(const interrupts&) = delete;
  interrupts& operator=(const interrupts&) = delete;
  ~interrupts() {
    closing_ = true;
    pthread_kill(watcher_.native_handle(), SIGINT);
    watcher_.join();
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

  std::stop_token token() const { return source_.get_token(); }

  /// From now on there is something to save, and only a second signal may end the process early.
  void protect() { protected_ = true; }

 private:
  /// A program that is waiting to read or write never sees the stop, so it is ended after a second.
  /// Signals within that second are echoes: `timeout` and `mpirun` send theirs twice.
  void watch() {
    int signal = 0;
    sigwait(&signals_, &signal);
    if (closing_) return;
    source_.request_stop();
    const clock::time_point deadline = clock::now() + std::chrono::seconds{1};
    const timespec moment{0, 50'000'000};
    while (!closing_) {
      const bool again = sigtimedwait(&signals_, nullptr, &moment) > 0;
      if (!closing_ && clock::now() > deadline && (again || !protected_)) std::_Exit(3);
    }
  }

  sigset_t signals_{};
  sigset_t before_{};
  std::stop_source source_;
  std::atomic<bool> closing_{false};
  std::atomic<bool> protected_{false};
  std::thread watcher_;
};

}  // namespace backtrack::detail
