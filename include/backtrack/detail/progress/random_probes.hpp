// Knuth's estimate of a tree's size: each probe goes down at random, and takes every node that it
// meets as typical of its depth.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <stdexcept>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/support/stable_rng.hpp"
#include "backtrack/size_estimate.hpp"

namespace backtrack::detail {

/// The mean of a series and its standard error, by Welford's method.
class running_mean {
 public:
  void add(double value) {
    const double change = value - mean_;
    mean_ += change / ++count_;
    squares_ += change * (value - mean_);
  }
  double mean() const { return mean_; }
  double error() const { return count_ > 1 ? std::sqrt(squares_ / (count_ - 1) / count_) : mean_; }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

/// `weight_here()` is what the solution at the cursor counts for.
inline size_estimate probe_tree(tree_cursor& cursor, std::size_t probes, std::uint64_t seed,
                                const std::function<double()>& weight_here) {
  if (probes == 0) throw std::invalid_argument{"backtrack: estimate needs at least one probe"};
  constexpr double infinite = std::numeric_limits<double>::infinity();
  stable_rng random{seed};
  running_mean nodes;
  running_mean solutions;
  node_info info;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    double probe_nodes = 0;
    double probe_solutions = 0;
    std::size_t candidates_left = std::size_t{1} << 24;
    cursor.restart();
    for (double weight = 1;; weight *= static_cast<double>(info.feasible.size())) {
      cursor.look(info, candidates_left);
      probe_nodes += weight;
      if (info.more || std::isinf(probe_nodes)) return {infinite, infinite, infinite, infinite};
      candidates_left -= info.seen;
      if (info.solution) probe_solutions += weight * weight_here();
      if (info.feasible.empty()) break;
      if (!cursor.descend(info.feasible[random.below(info.feasible.size())])) break;
    }
    nodes.add(probe_nodes);
    solutions.add(probe_solutions);
  }
  return {nodes.mean(), solutions.mean(), nodes.error(), solutions.error()};
}

}  // namespace backtrack::detail
