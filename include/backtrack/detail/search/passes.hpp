// Several searches, and the work between them, under one set of limits.
#pragma once

#include <algorithm>
#include <cstdint>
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

  explicit pass_driver(options whole, clock::time_point start = clock::now())
      : whole_{std::move(whole)}, start_{start} {}

  /// The options for a pass that starts now: what is left of each limit.
  options next() const {
    options left = whole_;
    if (left.time_limit) *left.time_limit -= elapsed();
    if (left.node_limit) *left.node_limit -= nodes_;
    if (left.solution_limit) *left.solution_limit -= std::min(*left.solution_limit, solutions_);
    return left;
  }

  /// Takes what a pass has spent from the limits.
  void charge(std::uint64_t nodes, std::uint64_t solutions = 0) {
    nodes_ += nodes;
    solutions_ += solutions;
  }

  /// For each small step of long work between passes. Throws once `stop` or `time_limit` applies.
  void poll() {
    if (++polls_ % 256 != 0) return;
    if (whole_.stop.stop_requested()) throw interrupted{outcome::stopped};
    if (whole_.time_limit && elapsed() >= *whole_.time_limit)
      throw interrupted{outcome::time_limit};
  }

  std::uint64_t nodes() const { return nodes_; }
  seconds elapsed() const { return clock::now() - start_; }

 private:
  options whole_;
  clock::time_point start_;
  std::uint64_t nodes_ = 0;
  std::uint64_t solutions_ = 0;
  unsigned polls_ = 0;
};

}  // namespace backtrack::detail
