// Several searches, and the work between them, under one set of limits.
#pragma once

#include <cstdint>
#include <utility>

#include "backtrack/detail/model/clock.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

class passes {
 public:
  /// What `poll` throws.
  struct interrupted {
    outcome why;
  };

  explicit passes(options whole) : whole_{std::move(whole)} {}

  /// The options for a pass that starts now.
  options next() const {
    options left = whole_;
    if (left.time_limit) *left.time_limit -= elapsed();
    if (left.node_limit) *left.node_limit -= nodes_;
    return left;
  }

  /// A pass has visited `nodes`.
  void record(std::uint64_t nodes) { nodes_ += nodes; }

  /// For each small step of long work between passes. Throws once `stop` or `time_limit` applies.
  void poll() {
    if (++polls_ % 256 != 0) return;
    if (whole_.stop.stop_requested()) throw interrupted{outcome::stopped};
    if (whole_.time_limit && elapsed() >= *whole_.time_limit)
      throw interrupted{outcome::time_limit};
  }

  seconds elapsed() const { return clock::now() - start_; }

 private:
  options whole_;
  clock::time_point start_ = clock::now();
  std::uint64_t nodes_ = 0;
  unsigned polls_ = 0;
};

}  // namespace backtrack::detail
