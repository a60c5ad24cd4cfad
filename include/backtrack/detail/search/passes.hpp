// Several searches, and the work between them, under one set of limits.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <utility>

#include "backtrack/detail/support/clock.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

class pass_driver {
 public:
  /// What `poll` throws.
  struct interrupted {
    outcome why;
  };

  explicit pass_driver(options whole) : whole_{std::move(whole)} {}

  /// The options for a pass that starts now: what is left of each limit.
  options next() const {
    options left = whole_;
    if (left.time_limit) *left.time_limit -= elapsed();
    if (left.node_limit) *left.node_limit -= nodes_;
    return left;
  }

  /// Returns `pass(next())`, and takes the nodes of its result from the limit.
  template <std::invocable<const options&> Pass>
  auto run(Pass pass) {
    auto ended = pass(next());
    nodes_ += ended.stats.nodes;
    return ended;
  }

  /// Gives the result of the last pass the nodes and the time of all.
  template <std::move_constructible T>
  result<T> conclude(result<T> last) const {
    last.stats.nodes = nodes_;
    last.stats.elapsed = elapsed();
    return last;
  }

  /// For each small step of long work between passes. Throws once `stop` or `time_limit` applies.
  void poll() {
    if (++polls_ % 256 != 0) return;
    if (whole_.stop.stop_requested()) throw interrupted{outcome::stopped};
    if (whole_.time_limit && elapsed() >= *whole_.time_limit)
      throw interrupted{outcome::time_limit};
  }

  // `on_progress` sees all passes as one search, of which no fraction is known.

  bool report_is_due() const {
    return whole_.on_progress && elapsed() - last_report_ >= progress_interval;
  }

  /// `now` has the nodes of the pass under way, if any.
  void report(progress now) {
    now.nodes += nodes_;
    now.elapsed = last_report_ = elapsed();
    whole_.on_progress(now);
  }

  /// Whoever has seen progress also sees its end.
  void report_end(progress last) {
    last.fraction = 1;
    last.remaining = seconds{0};
    if (last_report_ > seconds{0}) report(last);
  }

  /// The `on_progress` for a pass.
  std::function<void(const progress&)> progress_of_next() {
    if (!whole_.on_progress) return nullptr;
    return [this](const progress& now) {
      if (report_is_due()) report({now.nodes, now.solutions});
    };
  }

  seconds elapsed() const { return clock::now() - start_; }

 private:
  options whole_;
  clock::time_point start_ = clock::now();
  std::uint64_t nodes_ = 0;
  seconds last_report_{};
  unsigned polls_ = 0;
};

}  // namespace backtrack::detail
