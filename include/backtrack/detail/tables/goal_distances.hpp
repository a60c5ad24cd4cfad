// The half of a search from both ends that starts at the goal: how many moves each key is from it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/tables/recent_keys.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// Keeps a container from passing its allocator on to a state that would take one.
template <problem P>
struct stored_state {
  state_t<P> value;
};

template <has_reversible_goal P>
class goal_distances {
  using state = state_t<P>;

 public:
  /// It stops growing before it takes about `most_bytes`.
  goal_distances(const P& p, limited_memory& memory, std::size_t most_bytes)
      : problem_{p},
        keys_{memory, open_end},
        frontier_{&memory},
        most_keys_{1 + most_bytes / (3 * (sizeof(state) + sizeof(key_t<P>)) + 48)} {
    add(state(p.reversible_goal()));
    end_depth();
  }

  /// Whether it has fewer keys than that, and can go on.
  bool is_behind(std::size_t keys) const { return keys_.size() < keys && !frontier_.empty(); }
  bool is_full() const { return keys_.size() > most_keys_; }
  /// Whether it has all keys from which the goal can be reached.
  bool is_exhausted() const { return frontier_.empty() && !is_full(); }

  /// Starts the next depth, whose states are the children of `parents`.
  void begin_depth(std::pmr::vector<stored_state<P>>& parents) {
    parents.swap(frontier_);
    frontier_.clear();
  }

  BACKTRACK_INLINE void add(const state& child) {
    if (!is_full() && keys_.insert(key_t<P>(problem_.key(child)))) frontier_.push_back({child});
  }

  /// A depth that didn't fit is of no use.
  void end_depth() {
    if (!is_full()) return ends_.push_back(keys_.size());
    frontier_ = std::pmr::vector<stored_state<P>>{frontier_.get_allocator()};
  }

  /// `open_end` if the key is in none of its depths.
  BACKTRACK_INLINE std::size_t distance_of(const key_t<P>& key) const {
    const std::size_t number = keys_.number_of(key);
    if (number >= ends_.back()) return open_end;
    return static_cast<std::size_t>(std::ranges::upper_bound(ends_, number) - ends_.begin());
  }

  /// Takes `here` to the goal by the first of the shortest ways, and adds that to `route`.
  void go_home(state& here, std::size_t distance, path& route) const {
    while (distance-- > 0) {
      std::optional<state> next;
      {
        candidate_list<P> list{problem_, here};
        for_each_move(list, 0, [&](const move_t<P>& move, std::size_t index) {
          next = child_by(problem_, here, move);
          if (next && distance_of(problem_.key(*next)) != distance) next.reset();
          if (next) route.push_back(index);
          return !next;
        });
      }
      if (!next) break;
      here = std::move(*next);
    }
    if (!problem_.is_solution(std::as_const(here)))
      throw std::runtime_error{
          "backtrack: the moves from reversible_goal can't be taken back to a solution (try "
          "verify)"};
  }

 private:
  const P& problem_;
  recent_keys<P> keys_;
  std::pmr::vector<stored_state<P>> frontier_;
  std::pmr::vector<std::size_t> ends_{frontier_.get_allocator()};  ///< of each depth, in the keys
  std::size_t most_keys_;
};

}  // namespace backtrack::detail
