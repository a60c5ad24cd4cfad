// How large a search will be, without running it.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/model/diagnosis.hpp"
#include "backtrack/detail/model/dice.hpp"

namespace backtrack {

/// The size of the whole tree, with no cache or bound. All is infinite if it seems endless.
struct size_estimate {
  double nodes = 0;
  double solutions = 0;
  double nodes_error =
      0;  ///< the standard error; too low where a rare branch holds much of the tree
  double solutions_error = 0;
};

namespace detail {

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

/// Each probe goes down at random, and takes every node that it meets as typical of its depth.
/// `worth()` is what the solution at hand counts for.
template <std::invocable Worth>
size_estimate probe_tree(scout& guide, std::size_t probes, std::uint64_t seed, const Worth& worth) {
  if (probes == 0) throw std::invalid_argument{"backtrack: estimate needs at least one probe"};
  constexpr double infinite = std::numeric_limits<double>::infinity();
  dice random{seed};
  running_mean nodes;
  running_mean solutions;
  survey view;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    double probe_nodes = 0;
    double probe_solutions = 0;
    std::size_t patience = std::size_t{1} << 24;  // candidates
    guide.restart();
    for (double weight = 1;; weight *= static_cast<double>(view.feasible.size())) {
      guide.look(view, patience);
      probe_nodes += weight;
      if (view.more || std::isinf(probe_nodes)) return {infinite, infinite, infinite, infinite};
      patience -= view.seen;
      if (view.solution) probe_solutions += weight * worth();
      if (view.feasible.empty()) break;
      if (!guide.descend(view.feasible[random.below(view.feasible.size())])) break;
    }
    nodes.add(probe_nodes);
    solutions.add(probe_solutions);
  }
  return {nodes.mean(), solutions.mean(), nodes.error(), solutions.error()};
}

}  // namespace detail

/// Estimates the nodes and solutions by Knuth's random probes.
template <detail::offered_problem P>
size_estimate estimate(const P& p, std::size_t probes, std::uint64_t seed) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    const detail::controls no_limits;
    detail::problem_scout<P> guide{p, no_limits};
    return detail::probe_tree(guide, probes, seed, [] { return 1.0; });
  } else {
    return detail::not_compiled<size_estimate>();
  }
}

}  // namespace backtrack
