// The two output streams of a program, and the progress bar that shares a terminal with them.
#pragma once

#include <cstddef>
#include <iostream>
#include <stdexcept>
#include <string>

#include "backtrack/detail/platform/process.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

class console {
 public:
  /// Standard output, for answers.
  std::ostream& out() {
    if (out_is_terminal_) erase_bar();
    return muted_ ? nowhere_ : std::cout;
  }

  /// Standard error, for all else.
  std::ostream& err() {
    erase_bar();
    return muted_ ? nowhere_ : std::cerr;
  }

  void mute() { muted_ = true; }
  bool err_is_terminal() const { return err_is_terminal_; }

  /// Ends an answer. It shows at once, unless answers are coming quickly.
  void answered() {
    ++unflushed_;
    if (out_is_terminal_ || unflushed_ < 64 || unflushed_ % 64 == 0) {
      const clock::time_point now = clock::now();
      if (out_is_terminal_ || now - last_flush_ > seconds{0.05}) {
        std::cout.flush();
        last_flush_ = now;
        unflushed_ = 0;
      }
    }
    check();
  }

  void flush() {
    erase_bar();
    std::cout.flush();
    check();
  }

  /// A bar on a terminal; elsewhere a line each second.
  void show(const std::string& progress) {
    if (err_is_terminal_) {
      err() << progress << std::flush;
      bar_length_ = progress.size();
    } else if (clock::now() - last_line_ >= seconds{1}) {
      err() << progress + '\n';
      last_line_ = clock::now();
    }
  }

 private:
  static void check() {
    if (!std::cout) throw std::runtime_error{"can't write to standard output"};
  }

  /// With spaces, since a Windows console may show an escape code as it is.
  void erase_bar() {
    if (bar_length_ > 0 && !muted_) std::cerr << '\r' + std::string(bar_length_, ' ') + '\r';
    bar_length_ = 0;
  }

  bool out_is_terminal_ = is_terminal(standard_stream::output);
  bool err_is_terminal_ = is_terminal(standard_stream::error);
  bool muted_ = false;
  std::size_t bar_length_ = 0;
  unsigned unflushed_ = 0;
  clock::time_point last_flush_{};
  clock::time_point last_line_{};
  std::ostream nowhere_{nullptr};
};

}  // namespace backtrack::detail
