// Turns snapshots of a search into calls of `on_progress`.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/detail/progress/complement.hpp"
#include "backtrack/detail/progress/tree_size_estimator.hpp"
#include "backtrack/detail/search/snapshot.hpp"

namespace backtrack::detail {

class progress_reporter {
 public:
  /// `before` is where this run started.
  progress_reporter(question& asked, const snapshot& before)
      : question_{asked},
        cursor_{asked.make_cursor()},
        first_nodes_{before.nodes},
        first_elapsed_{before.elapsed} {
    cursor_->apply_bounds();
    // The size of the tree says nothing about the work that a cache leaves.
    if (asked.cache == nullptr && asked.traits.sharing == sharing::pieces)
      estimator_.emplace(*cursor_, asked.limits.depth_limit());
  }

  void report(const snapshot& state) {
    progress now{state.nodes, state.found.solutions, state.elapsed};
    question_.add_costs(now);
    const auto done = static_cast<double>(state.nodes - last_nodes_);
    if (state.open.empty()) {
      now.fraction = 1;
      now.remaining = seconds{0};
    } else if (const std::optional<double> left = nodes_left(state, done)) {
      // The new nodes take their part of what remains of the bar. With good estimates that is the
      // true fraction; after a bad one the bar changes speed, but neither falls nor stands still.
      fraction_ += (1 - fraction_) * done / (done + *left + 1);
      last_nodes_ = state.nodes;
      now.fraction = fraction_;
      const auto walked = static_cast<double>(state.nodes - first_nodes_);
      if (walked > 0) now.remaining = (state.elapsed - first_elapsed_) * (*left / walked);
    }
    question_.settings.on_progress(now);
  }

 private:
  /// Blends a fresh measurement, if one is affordable, with what the last one leaves.
  std::optional<double> nodes_left(const snapshot& state, double done) {
    if (left_) left_ = std::max(*left_ - done, *left_ / 2);
    if (!estimator_ || clock::now() < next_measurement_) return left_;
    try {
      measure(state);
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the last estimate stands
    }
    return left_;
  }

  void measure(const snapshot& state) {
    const clock::time_point start = clock::now();
    std::optional<double> fresh;
    for (bool widen = true; widen;) {
      const clock::time_point attempt = clock::now();
      fresh = estimator_->measure(state.open, beam_, attempt + longest_measurement);
      const seconds took = clock::now() - attempt;
      widen = fresh && took < seconds{1e-3} && beam_ < 4096;
      if (widen) beam_ *= 2;
      if (took > seconds{6e-3}) beam_ = beam_ / 2 + 1;
    }
    if (fresh) *fresh *= bias(state);
    next_measurement_ = start + (clock::now() - start) * 40;
    if (fresh && std::isfinite(*fresh)) left_ = left_ ? (*left_ + *fresh) / 2 : *fresh;
  }

  /// Where a tree is lopsided at every scale, the estimator falls far short. How far shows on the
  /// part that is done, whose true size is known.
  double bias(const snapshot& state) {
    constexpr std::size_t deepest = 2000;  // the complement grows with the square of the depth
    if (question_.settings.shard.of > 1 || state.open.back().from.size() > deepest) return 1;
    const std::optional<double> estimated =
        estimator_->measure(complement(state.open), beam_, clock::now() + longest_measurement);
    if (!estimated || *estimated < 1000) return bias_;
    const double seen = std::max(1.0, static_cast<double>(state.nodes) / *estimated);
    bias_ = bias_ == 1 ? seen : std::sqrt(bias_ * seen);
    return bias_;
  }

  static constexpr std::chrono::milliseconds longest_measurement{100};

  question& question_;
  std::unique_ptr<tree_cursor> cursor_;
  std::optional<tree_size_estimator> estimator_;
  std::size_t beam_ = 8;
  clock::time_point next_measurement_{};
  std::optional<double> left_;
  double bias_ = 1;
  double fraction_ = 0;
  std::uint64_t last_nodes_ = 0;
  std::uint64_t first_nodes_;
  seconds first_elapsed_;
};

}  // namespace backtrack::detail
