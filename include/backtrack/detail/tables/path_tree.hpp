// The paths to the states of one depth, stored as a tree so that they have their beginnings in
// common.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/search/limited_memory.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// How a state was reached. Among the states of one depth, these compare in search order.
struct parent_link {
  std::uint32_t parent = 0;  ///< its place among the states of its depth
  std::uint32_t index = 0;   ///< among the parent's candidates

  auto operator<=>(const parent_link&) const = default;
};

class path_tree {
 public:
  explicit path_tree(limited_memory& memory) : limits_{memory.limits}, levels_{&memory} {}

  void clear() {
    levels_.clear();
    size_ = size_after_pruning_ = 0;
  }

  /// Adds the next depth, whose links are in search order.
  void add(std::pmr::vector<parent_link> level) {
    size_ += level.size();
    levels_.push_back(std::move(level));
    if (size_ > 2 * size_after_pruning_ + 4 * levels_.back().size()) prune();
  }

  /// To a child of the deepest level.
  path path_to(parent_link child) const {
    path route(levels_.size() + 1);
    for (std::size_t depth = levels_.size();; child = levels_[--depth][child.parent]) {
      route[depth] = child.index;
      if (depth == 0) return route;
    }
  }

 private:
  /// Forgets the states that no longer lead to the deepest level. Most paths soon die out.
  void prune() {
    size_ = levels_.back().size();
    for (std::size_t depth = levels_.size() - 1; depth > 0; --depth) {
      throw_if_halted(limits_);
      std::pmr::vector<parent_link>& parents = levels_[depth - 1];
      std::uint32_t kept = 0;
      std::size_t last = open_end;
      for (parent_link& child : levels_[depth]) {
        if (std::exchange(last, child.parent) != child.parent)
          parents[kept++] = parents[child.parent];
        child.parent = kept - 1;
      }
      parents.resize(kept);
      // shrink_to_fit doesn't compile in the debug mode of libstdc++ 12.
      if (parents.capacity() > std::size_t{2} * kept)
        parents = std::pmr::vector<parent_link>{parents, parents.get_allocator()};
      size_ += kept;
    }
    size_after_pruning_ = size_;
  }

  shared_limits& limits_;
  std::pmr::vector<std::pmr::vector<parent_link>> levels_;  ///< from depth 1
  std::size_t size_ = 0;
  std::size_t size_after_pruning_ = 0;
};

}  // namespace backtrack::detail
