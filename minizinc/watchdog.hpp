// Keeps the time limit, and heeds Ctrl-C and SIGTERM, also where no search is there to do that:
// while the file is read, and while the output waits for its reader.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <stop_token>
#include <string_view>
#include <thread>

namespace flatzinc {

/// There is one, and it lasts until the process ends. All output goes through it.
class watchdog {
  using clock = std::chrono::steady_clock;

 public:
  explicit watchdog(std::optional<std::chrono::duration<double>> time_limit) {
    for (const int signal : {SIGINT, SIGTERM})
      static_cast<void>(std::signal(signal, [](int) { is_signalled_ = true; }));
    std::thread{[this, time_limit] { watch(time_limit); }}.detach();
  }

  std::chrono::duration<double> elapsed() const { return clock::now() - start_; }

  /// From now on it is for the caller to stop, and to say what it has found.
  std::stop_token hand_over() {
    if (is_taken_.exchange(true)) std::this_thread::sleep_for(std::chrono::hours{1});
    return stop_.get_token();
  }

  void print(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(std::min(text.size(), chunk))) {
      ++writes_;
      std::cout << text.substr(0, chunk) << std::flush;
      ++writes_;
    }
  }

 private:
  static constexpr std::size_t chunk = 4096;
  static constexpr int cut_short_status = 3;

  /// A signal handler may only set a flag, so a thread looks at that.
  [[noreturn]] void watch(std::optional<std::chrono::duration<double>> time_limit) {
    while (!is_signalled_ && !(time_limit && elapsed() >= *time_limit))
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    stop_.request_stop();
    if (!is_taken_.exchange(true)) {
      std::thread{[this] {
        print("=====UNKNOWN=====\n");
        std::_Exit(0);
      }}.detach();
    }
    for (std::uint64_t before = writes_;; before = writes_) {
      std::this_thread::sleep_for(std::chrono::seconds{1});
      if (before % 2 == 1 && writes_ == before) std::_Exit(cut_short_status);
    }
  }

  static inline std::atomic<bool> is_signalled_{false};

  clock::time_point start_ = clock::now();
  std::stop_source stop_;
  std::atomic<bool> is_taken_{false};     ///< the job of answering, by the caller or by the thread
  std::atomic<std::uint64_t> writes_{0};  ///< odd while one is under way
};

}  // namespace flatzinc
