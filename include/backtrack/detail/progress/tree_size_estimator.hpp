// Estimates how many nodes lie in the open pieces, by stochastic enumeration: a beam of weighted
// nodes goes down the tree and is thinned at each depth. Small branches die out of the beam, so it
// finds a heavy branch that single random probes would nearly always miss.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/search/piece.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

class tree_size_estimator {
 public:
  tree_size_estimator(tree_cursor& cursor, std::size_t depth_limit)
      : cursor_{cursor}, depth_limit_{depth_limit} {}

  /// Nothing if a range seems endless, or if the deadline passes first.
  std::optional<double> measure(const std::vector<piece>& open, std::size_t beam,
                                clock::time_point deadline) {
    deadline_ = deadline;
    levels_.clear();
    const std::size_t every = open.size() / std::max<std::size_t>(beam, 256) + 1;
    for (std::size_t i = random_.below(every); i < open.size(); i += every) {
      if (!add_piece(open[i], static_cast<double>(every))) return std::nullopt;
    }
    double nodes = 0;
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
      for (const sample& each : thin(std::move(levels_[depth]), beam)) {
        if (!cursor_.go_to(each.route)) continue;
        nodes += each.weight;
        if (!add_children(each.route, each.weight, 0, open_end)) return std::nullopt;
      }
    }
    return nodes;
  }

 private:
  /// A node that stands for `weight` nodes of its depth.
  struct sample {
    path route;
    double weight;
  };

  static constexpr std::size_t widest = 4096;

  /// Adds the untried children of each node on the path of `work`.
  bool add_piece(const piece& work, double weight) {
    path route;
    cursor_.restart();
    for (std::size_t depth = 0;; ++depth) {
      const bool below = depth + 1 < work.from.size() || depth < work.depth;
      const std::size_t index = depth < work.from.size() ? work.from[depth] : 0;
      const std::size_t end = depth == work.depth ? work.end : open_end;
      if (depth >= work.depth && !add_children(route, weight, index + (below ? 1 : 0), end))
        return false;
      if (!below || !cursor_.descend(index)) return true;
      route.push_back(index);
    }
  }

  /// Adds candidates `first` to `end` of the node at which the cursor stands.
  bool add_children(const path& route, double weight, std::size_t first, std::size_t end) {
    if (clock::now() > deadline_) return false;
    if (first >= end || route.size() >= depth_limit_) return true;
    cursor_.look(info_, std::min(end - first, widest), first);
    if (info_.more && info_.seen < end) {  // those seen stand for the rest
      end = std::min(end, info_.width);
      if (end == open_end) return false;
      weight *= static_cast<double>(end - first) / static_cast<double>(info_.seen - first);
    }
    if (!info_.feasible.empty() && levels_.size() < route.size() + 2)
      levels_.resize(route.size() + 2);
    for (const std::size_t index : info_.feasible) {
      sample& child = levels_[route.size() + 1].emplace_back(sample{route, weight});
      child.route.push_back(index);
    }
    return true;
  }

  /// Keeps at most `beam` samples, each with a chance in proportion to its weight.
  std::vector<sample> thin(std::vector<sample> all, std::size_t beam) {
    if (all.size() <= beam) return all;
    double total = 0;
    for (const sample& each : all) total += each.weight;
    const double spacing = total / static_cast<double>(beam);
    std::vector<sample> kept;
    double passed = 0;
    double draws = 0;
    double next_draw = random_.fraction() * spacing;
    for (sample& each : all) {
      passed += std::exchange(each.weight, 0);
      for (; next_draw < passed; next_draw = (++draws + random_.fraction()) * spacing)
        each.weight += spacing;
      if (each.weight > 0) kept.push_back(std::move(each));
    }
    return kept;
  }

  tree_cursor& cursor_;
  std::size_t depth_limit_;
  clock::time_point deadline_;
  stable_rng random_{0};
  node_info info_;
  std::vector<std::vector<sample>> levels_;  ///< by depth
};

}  // namespace backtrack::detail
