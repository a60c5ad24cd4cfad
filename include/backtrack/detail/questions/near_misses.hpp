// Checks a checkpoint against `better_than`, for a cost whose type has only `<`.
//
// Such a value can't be stored or hashed. So the checkpoint names the best cost, and the best
// bounds, that `better_than` has ruled out. If another value rules those out too, it rules out all
// that the search has skipped, and the search may go on with it.
#pragma once

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/problem/best_path.hpp"
#include "backtrack/detail/search/snapshot.hpp"

namespace backtrack::detail {

template <has_cost P, objective_sense Sense>
struct near_misses {
  using goal = objective<P, Sense>;

  best_path<typename goal::cost_type, Sense> cost;
  best_path<typename goal::bound_type, Sense> bound;
  best_path<typename goal::bound_from_type, Sense> bound_from;

  void merge(const near_misses& others) {
    cost.merge(others.cost);
    bound.merge(others.bound);
    bound_from.merge(others.bound_from);
  }

  near_miss_paths paths() const { return {cost.where, bound.where, bound_from.where}; }

  void merge(const P& p, const near_miss_paths& others) {
    const auto& [solution, top, candidate] = others;
    if (solution) cost.merge({goal::cost(p, state_at_path(p, *solution)), solution});
    if (top) bound.merge({goal::bound(p, state_at_path(p, *top)), top});
    if (!candidate || candidate->empty()) return;
    const state_t<P> parent = state_at_path(p, {candidate->begin(), candidate->end() - 1});
    with_move(p, parent, candidate->back(), [&](const move_t<P>& move) {
      return bound_from.merge({goal::bound_from(p, parent, move), others.back()});
    });
  }

  bool any_beats(const cost_t<P>& other) const {
    const auto does = [&](const auto& miss) {
      return miss.value && beats<Sense>(*miss.value, other);
    };
    return does(cost) || does(bound) || does(bound_from);
  }
};

}  // namespace backtrack::detail
