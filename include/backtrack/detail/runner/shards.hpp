// Cuts a tree into shards. Jobs of different releases may share one array, so the cut is fixed:
// a change here, or in the constants, would make their counts add up wrongly.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/model/integers.hpp"
#include "backtrack/detail/runner/backlog.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Opens the tree breadth first until there are some hundred subtrees for each shard, and deals
/// them out in rounds. Each round starts at a scrambled seat, so no pattern in the tree lines up
/// with the number of shards.
class shard_dealer {
 public:
  shard_dealer(scout& guide, std::size_t depth_limit, shard wanted)
      : guide_{guide},
        deepest_{std::min(depth_limit, deepest_cut)},
        wanted_{wanted},
        target_{std::min(wanted.of, most_subtrees / subtrees_per_shard) * subtrees_per_shard} {}

  /// The pieces of the wanted shard, last first. They mean nothing if the scout gave up.
  std::vector<piece> deal() {
    frontier_.emplace_back();
    std::size_t next = 0;
    for (; next < frontier_.size() && !guide_.gave_up(); ++next) {
      const bool enough =
          frontier_.size() - next >= target_ || frontier_.size() >= 8 * target_ + deepest_cut;
      if (enough || frontier_[next].size() >= deepest_) break;
      open(std::exchange(frontier_[next], {}));
    }
    for (; next < frontier_.size(); ++next) {
      path& top = frontier_[next];
      const std::size_t depth = top.empty() ? 0 : top.size() - 1;
      const std::size_t end = top.empty() ? open_end : top.back() + 1;
      give({std::move(top), depth, end}, subtrees_);
    }
    return in_order();
  }

 private:
  static constexpr std::size_t subtrees_per_shard = 256;
  static constexpr std::size_t most_subtrees = std::size_t{1} << 20;
  static constexpr std::size_t deepest_cut = 1024;
  static constexpr std::size_t widest_node = 1024;

  /// Replaces a subtree by its top node and the subtrees of its children.
  void open(path top) {
    if (!guide_.go_to(top)) return;
    guide_.look(view_, widest_node);
    top.push_back(0);
    for (const std::size_t index : view_.feasible) {
      top.back() = index;
      frontier_.push_back(top);
    }
    if (view_.more) give_intervals(top);
    top.pop_back();
    const std::size_t depth = top.size();
    give({std::move(top), depth, 0}, single_nodes_);
  }

  /// Deals the candidates that `look` didn't reach: in equal runs, or in one if they are uncounted.
  void give_intervals(path& child) {
    std::size_t first = view_.seen;
    if (view_.width != open_end && view_.width > first) {
      const std::size_t run = (view_.width - first) / target_ + 1;
      for (; view_.width - first > run; first += run) {
        child.back() = first;
        give({child, child.size() - 1, first + run}, subtrees_);
      }
    }
    child.back() = first;
    give({child, child.size() - 1, open_end}, subtrees_);
  }

  void give(piece work, std::size_t& dealt) {
    const std::size_t first_seat = scramble(dealt / wanted_.of) % wanted_.of;
    const uint128 seat = (uint128{first_seat} + dealt++ % wanted_.of) % wanted_.of;
    if (seat == wanted_.index) mine_.push_back(std::move(work));
  }

  std::vector<piece> in_order() {
    backlog sorted;
    for (; !mine_.empty(); mine_.pop_back()) sorted.add(std::move(mine_.back()));
    return sorted.pieces();
  }

  scout& guide_;
  std::size_t deepest_;
  shard wanted_;
  std::size_t target_;
  survey view_;
  std::vector<path> frontier_;
  std::vector<piece> mine_;
  std::size_t subtrees_ = 0;
  std::size_t single_nodes_ = 0;
};

}  // namespace backtrack::detail
