// Short walks in a model's plain tree, for the search with learning.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/search_state.hpp"
#include "backtrack/detail/cp/searches/solution.hpp"
#include "backtrack/detail/search/memory_claim.hpp"
#include "backtrack/path.hpp"

namespace backtrack::cp::detail {

/// Its moves may throw `search_halted`.
class plain_walk {
 public:
  enum class event { entered, failed, solution, exhausted, would_pause };

  plain_walk(search_state root, backtrack::detail::shared_limits& limits)
      : state_{std::move(root)}, limits_{limits}, memory_{limits} {}

  const search_state& state() const { return state_; }
  const path& route() const { return route_; }

  /// The later moves of `step` also make this true.
  void add_to_moves(const fact& bound) { bound_ = bound; }

  /// One step of a depth-first search. The first enters the root.
  event step() {
    if (std::exchange(has_started_, true)) {
      const bool backs_up = state_.candidates().size() == 0;
      while (backs_up && !route_.empty() && route_.back() == 1) take_back();
      if (backs_up && route_.empty()) return event::exhausted;
      if (backs_up) take_back();
      if (state_.candidates().size() == 1) return event::would_pause;
      if (!take(backs_up ? 1 : 0)) return event::failed;
    }
    return state_.is_solved() ? event::solution : event::entered;
  }

  /// Goes to a solution of a model that has no helpers, by way of the last node that the two paths
  /// share.
  void go_to(const solution& goal) {
    const auto leads_there = [&](const decision& move) {
      return !move.assumed || move.assumed->allows(goal.values[move.assumed->id - 1]);
    };
    const auto shared =
        static_cast<std::size_t>(std::ranges::find_if_not(moves_, leads_there) - moves_.begin());
    while (moves_.size() > shared) take_back();
    while (state_.candidates().size() > 0) take(leads_there(*state_.candidates().begin()) ? 0 : 1);
  }

 private:
  bool take(std::size_t index) {
    route_.push_back(index);
    moves_.push_back(state_.candidates().begin()[index]);
    const bool is_alive = bound_ ? state_.apply_with(*moves_.back().assumed, *bound_, limits_)
                                 : state_.apply(moves_.back(), &limits_);
    throw_if_halted(state_.domains());
    if (route_.size() % 16 == 1 && !memory_.resize(state_.heap_bytes() + state_.growth_bytes()))
      limits_.run_out_of_memory();
    return is_alive;
  }

  void take_back() {
    state_.undo();
    route_.pop_back();
    moves_.pop_back();
  }

  search_state state_;
  backtrack::detail::shared_limits& limits_;
  backtrack::detail::memory_claim memory_;
  path route_;
  std::vector<decision> moves_;
  std::optional<fact> bound_;
  bool has_started_ = false;
};

}  // namespace backtrack::cp::detail
