// Keeps a try of `restarts` out of the subtrees that earlier ones have searched in vain.
//
// Where a try ends, each second move on its path says that the first one failed, given the moves
// above it. So the path is kept, and a later try that has made those moves makes the second too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

#include "backtrack/detail/cp/kernel/fact.hpp"

namespace backtrack::cp::detail {

class nogoods {
 public:
  void note_move(const fact& move, bool is_second) { path_.push_back({move, is_second}); }

  /// `is_refuted` is false for a node that is left before its end, as at a depth limit.
  void note_undo(bool is_refuted) {
    if (!path_.empty()) path_.pop_back();
    path_is_proved_ = path_is_proved_ && is_refuted;
  }

  void end_try() {
    while (!path_.empty() && !path_.back().is_forced) path_.pop_back();
    if (path_is_proved_ && !path_.empty()) paths_.push_back(path_);
    if (paths_.size() > most_paths) paths_.pop_front();
    path_.clear();
    path_is_proved_ = true;
  }

  /// Returns false if the store lies within a subtree that has failed.
  bool enforce(store& s) const {
    return std::ranges::all_of(paths_, [&](const std::vector<step>& path) {
      for (const auto& [move, is_forced] : path) {
        if (is_forced && !move.enforce(s)) return false;
        if (!is_forced && !move.holds(s)) break;
      }
      return true;
    });
  }

 private:
  static constexpr std::size_t most_paths = 128;

  struct step {
    fact move;
    bool is_forced;  ///< by those before it
  };

  std::vector<step> path_;
  bool path_is_proved_ = true;
  std::deque<std::vector<step>> paths_;
};

}  // namespace backtrack::cp::detail
