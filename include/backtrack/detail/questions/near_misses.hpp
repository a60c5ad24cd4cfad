// Checks a checkpoint against `better_than`, for a cost whose type has only `<`.
//
// Such a value can't be stored or hashed. So the checkpoint names the best cost, and the best
// bounds, that `better_than` has ruled out. If another value rules those out too, it rules out all
// that the search has skipped, and the search may go on with it.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>

#include "backtrack/detail/engines/candidates.hpp"
#include "backtrack/detail/questions/goal.hpp"
#include "backtrack/detail/runner/record.hpp"
#include "backtrack/replay.hpp"

namespace backtrack::detail {

template <has_cost P, goal Goal>
class near_misses {
  using state = state_t<P>;

 public:
  explicit near_misses(const P& p) : problem_{p} {}

  // Each notes what has been ruled out. `where()` gives the path of the node or the candidate.

  template <std::invocable Where>
  void note_cost(const state& solution, Where where) {
    cost_.note(cost_of_solution(problem_, solution), where);
  }
  template <std::invocable Where>
  void note_bound(const state& top, Where where) {
    if constexpr (bounded<P, Goal>) bound_.note(Goal::bound(problem_, top), where);
  }
  template <std::invocable Where>
  void note_bound_from(const state& parent, const move_t<P>& move, Where where) {
    if constexpr (bounded_from<P, Goal>)
      bound_from_.note(Goal::bound_from(problem_, parent, move), where);
  }

  near_miss_paths paths() const { return {cost_.where, bound_.where, bound_from_.where}; }

  void add(const near_miss_paths& others) {
    const auto& [cost, bound, bound_from] = others;
    if (cost && cost != cost_.where) note_cost(replay(problem_, *cost), [&] { return others[0]; });
    if (bound && bound != bound_.where)
      note_bound(replay(problem_, *bound), [&] { return others[1]; });
    if (!bound_from || bound_from->empty() || bound_from == bound_from_.where) return;
    const state parent = replay(problem_, {bound_from->begin(), bound_from->end() - 1});
    candidate_list<P> list{problem_, parent};
    list.skip_to(bound_from->back(), [] { return true; });
    if (auto at = list.load(); list.has_move(at))
      note_bound_from(parent, list.move(at), [&] { return others[2]; });
  }

  bool any_beats(const cost_t<P>& cost) const {
    return cost_.beats(cost) || bound_.beats(cost) || bound_from_.beats(cost);
  }

 private:
  template <std::copyable Value>
  struct best_value {
    std::optional<Value> value;
    std::optional<path> where;

    template <std::invocable Where>
    void note(Value seen, Where path_to_it) {
      if (value && !Goal::beats(seen, *value)) return;
      value = std::move(seen);
      where = path_to_it();
    }
    bool beats(const cost_t<P>& cost) const { return value && Goal::beats(*value, cost); }
  };

  const P& problem_;
  best_value<cost_t<P>> cost_;
  best_value<typename bound_type<P, Goal>::type> bound_;
  best_value<typename bound_from_type<P, Goal>::type> bound_from_;
};

}  // namespace backtrack::detail
