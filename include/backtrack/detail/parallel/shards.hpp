// Partitions a tree into shards. Jobs of different releases may share one array, so the partition
// is fixed: a change here, or in the constants, would make their counts add up wrongly.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/search/piece.hpp"
#include "backtrack/detail/support/integers.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Opens the tree breadth first until there are some hundred subtrees for each shard, and assigns
/// them round robin. Each round starts at a pseudo-random shard, so no pattern in the tree lines up
/// with the number of shards.
class shard_partitioner {
 public:
  shard_partitioner(tree_cursor& cursor, std::size_t depth_limit, shard wanted)
      : cursor_{cursor},
        deepest_{std::min(depth_limit, deepest_top)},
        wanted_{wanted},
        target_{std::min(wanted.of, most_subtrees / subtrees_per_shard) * subtrees_per_shard} {}

  /// The pieces of the wanted shard, last first.
  std::vector<piece> partition() {
    frontier_.emplace_back();
    std::size_t next = 0;
    for (; next < frontier_.size(); ++next) {
      const bool enough =
          frontier_.size() - next >= target_ || frontier_.size() >= 8 * target_ + deepest_top;
      if (enough || frontier_[next].size() >= deepest_) break;
      open(std::exchange(frontier_[next], {}));
    }
    for (; next < frontier_.size(); ++next) {
      path& top = frontier_[next];
      const std::size_t depth = top.empty() ? 0 : top.size() - 1;
      const std::size_t end = top.empty() ? open_end : top.back() + 1;
      assign({std::move(top), depth, end}, subtrees_);
    }
    std::ranges::sort(mine_, std::greater{}, &piece::from);
    return mine_;
  }

 private:
  static constexpr std::size_t subtrees_per_shard = 256;
  static constexpr std::size_t most_subtrees = std::size_t{1} << 20;
  static constexpr std::size_t deepest_top = 1024;
  static constexpr std::size_t widest_node = 1024;

  /// Replaces a subtree by its top node and the subtrees of its children.
  void open(path top) {
    if (!cursor_.go_to(top)) return;
    cursor_.look(info_, widest_node);
    top.push_back(0);
    for (const std::size_t index : info_.feasible) {
      top.back() = index;
      frontier_.push_back(top);
    }
    if (info_.more) assign_intervals(top);
    top.pop_back();
    const std::size_t depth = top.size();
    assign({std::move(top), depth, 0}, single_nodes_);
  }

  /// Assigns the candidates that `look` didn't reach: in equal runs, or in one if they are
  /// uncounted.
  void assign_intervals(path& child) {
    std::size_t first = info_.seen;
    if (info_.width != open_end && info_.width > first) {
      const std::size_t run = (info_.width - first) / target_ + 1;
      for (; info_.width - first > run; first += run) {
        child.back() = first;
        assign({child, child.size() - 1, first + run}, subtrees_);
      }
    }
    child.back() = first;
    assign({child, child.size() - 1, open_end}, subtrees_);
  }

  void assign(piece work, std::size_t& assigned) {
    const std::size_t first_owner = mix64(assigned / wanted_.of) % wanted_.of;
    const uint128 owner = (uint128{first_owner} + assigned++ % wanted_.of) % wanted_.of;
    if (owner == wanted_.index) mine_.push_back(std::move(work));
  }

  tree_cursor& cursor_;
  std::size_t deepest_;
  shard wanted_;
  std::size_t target_;
  node_info info_;
  std::vector<path> frontier_;
  std::vector<piece> mine_;
  std::size_t subtrees_ = 0;
  std::size_t single_nodes_ = 0;
};

}  // namespace backtrack::detail
