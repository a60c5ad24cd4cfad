// Estimates how many nodes lie in the open pieces, by stochastic enumeration: a beam of weighted
// nodes goes down the tree and is thinned at each depth. Small branches die out of the beam, so it
// finds a heavy branch that single random probes would nearly always miss.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/model/dice.hpp"

namespace backtrack::detail {

class gauge {
 public:
  gauge(scout& guide, std::size_t depth_limit) : guide_{guide}, depth_limit_{depth_limit} {}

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
      for (const member& each : thin(std::move(levels_[depth]), beam)) {
        if (!guide_.go_to(each.route)) continue;
        nodes += each.weight;
        if (!add_children(each.route, each.weight, 0, open_end)) return std::nullopt;
      }
    }
    return nodes;
  }

 private:
  /// A node that stands for `weight` nodes of its depth.
  struct member {
    path route;
    double weight;
  };

  static constexpr std::size_t widest = 4096;

  /// Adds the untried children of each node on the path of `work`.
  bool add_piece(const piece& work, double weight) {
    path route;
    guide_.restart();
    for (std::size_t depth = 0;; ++depth) {
      const bool below = depth + 1 < work.from.size() || depth < work.depth;
      const std::size_t index = depth < work.from.size() ? work.from[depth] : 0;
      const std::size_t end = depth == work.depth ? work.end : open_end;
      if (depth >= work.depth && !add_children(route, weight, index + (below ? 1 : 0), end))
        return false;
      if (!below || !guide_.descend(index)) return true;
      route.push_back(index);
    }
  }

  /// Adds candidates `first` to `end` of the node at which the scout stands.
  bool add_children(const path& route, double weight, std::size_t first, std::size_t end) {
    if (clock::now() > deadline_) return false;
    if (first >= end || route.size() >= depth_limit_) return true;
    guide_.look(view_, std::min(end - first, widest), first);
    if (view_.more && view_.seen < end) {  // those seen stand for the rest
      end = std::min(end, view_.width);
      if (end == open_end) return false;
      weight *= static_cast<double>(end - first) / static_cast<double>(view_.seen - first);
    }
    if (!view_.feasible.empty() && levels_.size() < route.size() + 2)
      levels_.resize(route.size() + 2);
    for (const std::size_t index : view_.feasible) {
      member& child = levels_[route.size() + 1].emplace_back(member{route, weight});
      child.route.push_back(index);
    }
    return true;
  }

  /// Keeps at most `beam` members, each with a chance in proportion to its weight.
  std::vector<member> thin(std::vector<member> all, std::size_t beam) {
    if (all.size() <= beam) return all;
    double total = 0;
    for (const member& each : all) total += each.weight;
    const double share = total / static_cast<double>(beam);
    std::vector<member> kept;
    double passed = 0;
    double draws = 0;
    double next_draw = random_.fraction() * share;
    for (member& each : all) {
      passed += std::exchange(each.weight, 0);
      for (; next_draw < passed; next_draw = (++draws + random_.fraction()) * share)
        each.weight += share;
      if (each.weight > 0) kept.push_back(std::move(each));
    }
    return kept;
  }

  scout& guide_;
  std::size_t depth_limit_;
  clock::time_point deadline_;
  dice random_{0};
  survey view_;
  std::vector<std::vector<member>> levels_;  ///< by depth
};

}  // namespace backtrack::detail
