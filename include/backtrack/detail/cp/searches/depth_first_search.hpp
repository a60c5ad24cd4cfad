// The walker on the plain tree, as one of the searches for solutions. It is far quicker for each
// node than the solver, so it has the first turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "backtrack/detail/cp/searches/solution_pool.hpp"
#include "backtrack/detail/engines/walker.hpp"

namespace backtrack::cp::detail {

/// The plain tree as a problem, in which each move also asks for a better cost. Its state is a
/// pointer, which will do as the walker undoes moves and never copies.
struct bounded_tree {
  charged_state* root() const { return only; }
  static decisions candidates(const charged_state* here) { return here->state.candidates(); }
  static bool feasible(const charged_state* /*here*/, const decision& /*move*/) { return true; }
  static bool is_solution(const charged_state* here) { return here->state.is_solved(); }
  static void undo(charged_state*& here, const decision& /*move*/) { here->state.undo(); }

  bool apply(charged_state*& here, const decision& move) const {
    search_state& state = here->state;
    bool is_alive = false;
    if (pool.known.to_beat) {
      const view cost = pool.signed_cost(state.objective());
      const int128 least = cost.min(state.model().compiled->start);
      is_alive = state.apply_with(*move.assumed,
                                  cost.at_most(std::max<int128>(*pool.known.to_beat, least) - 1),
                                  pool.limits);
    } else {
      is_alive = state.apply(move, &pool.limits);
    }
    here->after_move();
    return is_alive;
  }

  charged_state* only;
  const solution_pool& pool;
};

class depth_first_search final : public search,
                                 public backtrack::detail::visitor_defaults<bounded_tree> {
  using node = backtrack::detail::node;

 public:
  /// One that `stays` keeps a share of the effort beside the solver. Any other has a long head
  /// start, and then half of it, until it gives up after 1,000 failures, or 50 if they are dear.
  depth_first_search(solution_pool& pool, bool stays)
      : pool_{pool},
        here_{pool.cache.root_of(pool.written, pool.limits), pool.limits},
        stays_{stays} {
    if (pool.asked.sign != 0)
      pool.raise_bound(pool.signed_cost(here_.state.objective()).min(here_.state.domains()));
    walker_.begin({});
  }

  double effort() const override {
    const auto own = static_cast<double>(here_.state.effort());
    return stays_ ? own : failures_ < 10 ? 0 : own / 32;
  }

  /// It makes one move, so that its turns don't depend on the length of a slice.
  event step() override {
    using backtrack::detail::pause_reason;
    const bool cost_creeps = solutions_ > 200;
    const bool is_stuck =
        failures_ > 1000 || (failures_ > 50 && here_.state.effort() > 8000 * failures_);
    if (has_finished_) return event::finished;
    if (has_paused_ || cost_creeps || (!stays_ && is_stuck)) return event::gave_up;
    const int before = solutions_;
    const backtrack::detail::time_slice done =
        walker_.walk(*this, {std::exchange(has_started_, true) ? 1 : 0, 1});
    if (done.why == pause_reason::needs_memory) pool_.limits.run_out_of_memory();
    has_finished_ = done.why == pause_reason::finished;
    return solutions_ > before ? event::solution : done.nodes > 0 ? event::node : event::work;
  }

  // For the walker.

  backtrack::detail::solution_reply solution(const charged_state* /*here*/, const node& place) {
    const search_state& state = here_.state;
    const auto made = std::make_shared<const detail::solution>(state.written(), state.domains(),
                                                               state.objective());
    if (!pool_.known.to_beat || pool_.asked.sign * made->cost < *pool_.known.to_beat) {
      ++solutions_;
      const path where = path_of(place);
      pool_.add(made, pool_.asked.sign == 0 ? &where : nullptr);  // a cutoff changes the tree
    }
    return backtrack::detail::solution_reply::pause;
  }

  /// Where propagation or the search for helpers has paused, the solver does better.
  backtrack::detail::entry_decision enter(const charged_state* /*here*/, const node& /*place*/,
                                          backtrack::detail::budget /*spent*/) {
    has_paused_ = here_.state.candidates().size() == 1;
    return {};
  }

  void rejected(const node& /*place*/, const decision& /*move*/, std::size_t /*index*/) {
    ++failures_;
  }

 private:
  solution_pool& pool_;
  charged_state here_;
  bounded_tree tree_{&here_, pool_};
  backtrack::detail::walker<bounded_tree> walker_{tree_, pool_.limits};
  bool stays_;
  bool has_started_ = false;
  bool has_paused_ = false;
  bool has_finished_ = false;
  int solutions_ = 0;
  std::uint64_t failures_ = 0;
};

}  // namespace backtrack::cp::detail
