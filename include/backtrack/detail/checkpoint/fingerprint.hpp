// Tells one problem from another by the shape of its tree. Checkpoints store the result, so the
// method is part of their format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/detail/support/fingerprint_hash.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

struct fingerprint {
  std::uint64_t value = 0;
  std::uint64_t nodes = 0;  ///< that it covers
};

/// Adds what the cursor sees of a node, and of its first `widest` candidates.
inline void hash_node(tree_cursor& cursor, std::size_t widest, node_info& info,
                      fingerprint_hash& shape) {
  cursor.look(info, widest);
  shape.add(info.seen * 2 + (info.solution ? 1 : 0));
  if (info.solution) cursor.hash_solution(shape);
  for (const std::size_t index : info.feasible) shape.add(index);
}

/// Hashes depth-first searches in four rounds, each four times as long as the last. A round starts
/// at the root, which covers a small tree whole, and then at 16 random leaves.
class fingerprinter {
 public:
  /// It ends early after `most_nodes`, or at the deadline. It may throw `search_halted`.
  fingerprinter(question& asked, std::uint64_t most_nodes, clock::time_point deadline)
      : cursor_{asked.make_cursor()},
        depth_limit_{asked.limits.depth_limit()},
        most_nodes_{most_nodes},
        deadline_{deadline} {
    asked.mergeable->identify(shape_);
    if (const auto data = asked.identify_problem().data) shape_.add(*data);
  }

  fingerprint run() {
    for (std::size_t steps = 4096; steps <= 262'144 && has_time(); steps *= 4) {
      widest_ = steps / 16;
      if (search(steps, false)) break;
      for (int start = 0; start < 16 && has_time(); ++start) search(steps / 16, true);
    }
    return {shape_.value(), nodes_};
  }

 private:
  /// A node on the cursor's path.
  struct level {
    node_info info{};
    std::size_t next = 0;  ///< among the feasible candidates
  };

  bool has_time() const { return nodes_ < most_nodes_; }

  /// Ends after `steps` nodes and candidates. Returns whether it has seen all of the tree. From a
  /// random leaf, the way down to that may take sixteen times as many.
  bool search(std::size_t steps, bool from_a_leaf) {
    cursor_->restart();
    route_.clear();
    bool is_whole = true;
    for (std::size_t taken = 0; has_time() && taken < steps * (from_a_leaf ? 16 : 1);) {
      level& here = visit();
      taken += 1 + here.info.seen;
      is_whole = is_whole && !here.info.more;
      if (from_a_leaf && !here.info.feasible.empty())
        here.next = random_.below(here.info.feasible.size());
      const std::size_t depth = route_.size();
      if (!go_to_next_node()) return is_whole;
      if (from_a_leaf && route_.size() <= depth) {
        from_a_leaf = false;
        taken = 0;
      }
    }
    return false;
  }

  level& visit() {
    levels_.resize(std::max(levels_.size(), route_.size() + 1));
    level& here = levels_[route_.size()];
    hash_node(*cursor_, widest_, here.info, shape_);
    here.next = 0;
    if (route_.size() == depth_limit_) here.info.feasible.clear();
    if (++nodes_ % 8 == 0 && clock::now() > deadline_) most_nodes_ = nodes_;
    return here;
  }

  /// In search order. Returns false at the end of the tree.
  bool go_to_next_node() {
    for (;;) {
      for (level& here = levels_[route_.size()]; here.next < here.info.feasible.size();) {
        const std::size_t index = here.info.feasible[here.next++];
        const bool is_node = cursor_->descend(index);
        shape_.add(is_node ? 1 : 0);
        if (is_node) return route_.push_back(index), true;
      }
      if (route_.empty()) return false;
      route_.pop_back();
      if (!cursor_->ascend() && !cursor_->go_to(route_)) return false;
    }
  }

  std::unique_ptr<tree_cursor> cursor_;
  std::size_t depth_limit_;
  std::uint64_t most_nodes_;
  clock::time_point deadline_;
  std::uint64_t nodes_ = 0;
  std::size_t widest_ = 0;
  fingerprint_hash shape_;
  stable_rng random_{1};
  path route_;
  std::vector<level> levels_;
};

/// Where nodes are slow it covers fewer of them. A few will do for a problem that its identity
/// describes in full.
inline fingerprint take_fingerprint(question& asked, std::uint64_t most_nodes = unlimited) {
  if (asked.identify_problem().code == nullptr) most_nodes = 256;
  return fingerprinter{asked, most_nodes, clock::now() + std::chrono::milliseconds{250}}.run();
}

/// To be compared with one that has covered that many nodes.
inline fingerprint repeat_fingerprint(question& asked, std::uint64_t nodes) {
  return fingerprinter{asked, nodes, clock::time_point::max()}.run();
}

}  // namespace backtrack::detail
