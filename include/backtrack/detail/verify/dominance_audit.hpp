// Holds `dominates` against the best costs that lie a few moves below its two states.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/problem/objective.hpp"
#include "backtrack/detail/verify/finding_set.hpp"
#include "backtrack/detail/verify/state_comparator.hpp"

namespace backtrack::detail {

/// Dominance is written for one direction, which only a bound can tell. Without that clue, it is at
/// fault once it has failed in both.
template <erased P>
class dominance_audit {
  using state = state_t<P>;

 public:
  void see(const P& p, const state& here, const path& where, finding_set& found) {
    if (!p.has(member::dominance_key) || !p.has(member::dominates) || !p.has(member::cost)) return;
    if (!p.dominates(here, here))
      found.report("dominates", "is false for a state and itself", where);
    if (states_kept_ == most_states) return;
    std::vector<occurrence>& others = seen_[p.dominance_key(here)];
    if (std::ranges::count(others, where, &occurrence::where) > 0) return;
    occurrence mine{here, where};
    for (occurrence& other : others) {
      compare(p, mine, other, found);
      compare(p, other, mine, found);
    }
    if (others.size() == 8) return;
    others.push_back(std::move(mine));
    ++states_kept_;
  }

 private:
  static constexpr std::size_t most_states = 20'000;

  /// The lowest and the highest cost within some number of moves.
  using extremes = std::array<std::optional<any_cost>, 2>;

  struct occurrence {
    state_t<P> state;
    path where;
    std::vector<extremes> within{};  ///< by moves, as far as all have been tried
    bool has_bottom = false;         ///< more moves lead to nothing more
  };

  void compare(const P& p, occurrence& a, occurrence& b, finding_set& found) {
    if (!p.dominates(std::as_const(a.state), std::as_const(b.state))) return;
    look_below(p, a);
    look_below(p, b);
    for (std::size_t moves = 0;
         moves < b.within.size() && (moves < a.within.size() || a.has_bottom); ++moves) {
      const auto& [lowest_a, highest_a] = a.within[std::min(moves, a.within.size() - 1)];
      const auto& [lowest_b, highest_b] = b.within[moves];
      const bool fails_lower = lowest_b && (!lowest_a || is_less(*lowest_b, *lowest_a));
      const bool fails_upper = highest_b && (!highest_a || is_less(*highest_a, *highest_b));
      failed_lower_ = failed_lower_ || fails_lower ||
                      (p.has(member::upper_bound) && !p.has(member::lower_bound));
      failed_upper_ = failed_upper_ || fails_upper ||
                      (p.has(member::lower_bound) && !p.has(member::upper_bound));
      if ((fails_lower || fails_upper) && failed_lower_ && failed_upper_) {
        found.report("dominates",
                     "says that this state is no worse than the one at " + spell(b.where) +
                         ", which has a better solution within " + std::to_string(moves) + " moves",
                     a.where);
        return;
      }
    }
  }

  /// Breadth first, for a few hundred nodes.
  static void look_below(const P& p, occurrence& top) {
    if (!top.within.empty()) return;
    extremes best;
    std::size_t steps = 0;
    for (std::vector<state> level{top.state}; !level.empty();) {
      std::vector<state> next;
      for (const state& each : level) {
        if (!p.is_solution(each)) continue;
        const any_cost cost = *p.cost_of(each);
        if (!best[0] || is_less(cost, *best[0])) best[0] = cost;
        if (!best[1] || is_less(*best[1], cost)) best[1] = cost;
      }
      top.within.push_back(best);
      for (const state& each : level) {
        if (p.is_final(each)) continue;
        candidate_list<P> list{p, each};
        for_each_move(list, 0, [&](const move_t<P>& move, std::size_t /*index*/) {
          if (std::optional<state> child = child_by(p, each, move))
            next.push_back(std::move(*child));
          return ++steps < 4 * widest_inspection;
        });
        if (steps >= 4 * widest_inspection) return;
      }
      level = std::move(next);
    }
    top.has_bottom = true;
  }

  std::unordered_map<dominance_key_t<P>, std::vector<occurrence>, boost::hash<dominance_key_t<P>>>
      seen_;
  std::size_t states_kept_ = 0;
  bool failed_lower_ = false;  ///< or is not the direction meant
  bool failed_upper_ = false;
};

}  // namespace backtrack::detail
