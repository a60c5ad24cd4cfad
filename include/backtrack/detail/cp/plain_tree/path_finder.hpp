// Finds where in the plain tree a solution lies that another search has found.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/plain_tree/search_state.hpp"
#include "backtrack/detail/cp/plain_tree/solution.hpp"
#include "backtrack/detail/search/memory_claim.hpp"
#include "backtrack/path.hpp"

namespace backtrack::cp::detail {

/// Charges a state to the memory limit as it grows.
class charged_state {
 public:
  /// One that leaves a `reserve` to others throws `no_room` sooner than take from that.
  charged_state(search_state root, shared_limits& limits, std::size_t reserve = 0)
      : state{std::move(root)}, limits_{limits}, memory_{limits}, reserve_{reserve} {}

  /// It may throw `search_halted`.
  void after_move() {
    throw_if_halted(state.domains());
    if (moves_++ % 16 != 0 || memory_.resize(state.heap_bytes() + state.growth_bytes(), reserve_))
      return;
    if (reserve_ > 0) throw no_room{};
    limits_.run_out_of_memory();
  }

  search_state state;

 private:
  shared_limits& limits_;
  backtrack::detail::memory_claim memory_;
  std::size_t reserve_;
  std::size_t moves_ = 0;
};

class path_finder {
 public:
  path_finder(search_state root, shared_limits& limits, std::size_t reserve)
      : here_{std::move(root), limits, reserve}, limits_{limits} {}

  /// It starts from the last node that the path shares with the one
  /// before. It gives up once its effort on all paths passes the limit; and where propagation
  /// pauses, as that may go on for far longer than the search has taken. It may throw
  /// `search_halted`.
  std::optional<path> path_to(const solution& goal, std::uint64_t most_effort) {
    if (here_.state.effort() > most_effort) return std::nullopt;
    const auto leads_there = [&](const decision& move) {
      return move.assumed->allows(goal.values[move.assumed->id - 1]);
    };
    const auto shared = std::ranges::find_if_not(moves_, leads_there) - moves_.begin();
    for (; std::ssize(moves_) > shared; moves_.pop_back()) here_.state.undo();
    route_.resize(moves_.size());
    for (decisions next; (next = here_.state.candidates()).size() > 0; here_.after_move()) {
      if (next.size() == 1 || here_.state.effort() > most_effort) return std::nullopt;
      route_.push_back(leads_there(*next.begin()) ? 0 : 1);
      here_.state.apply(moves_.emplace_back(next.begin()[route_.back()]), &limits_);
    }
    return route_;
  }

  /// The solution at the end of that path. Its helpers have the values that the plain tree gives
  /// them.
  solution_ptr destination() const {
    const search_state& state = here_.state;
    return std::make_shared<const solution>(state.written(), state.domains(), state.objective());
  }

 private:
  charged_state here_;
  shared_limits& limits_;
  path route_;
  std::vector<decision> moves_;
};

}  // namespace backtrack::cp::detail
