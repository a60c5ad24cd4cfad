// A*. Every state that was ever open stays in the table, for its path and for dominance.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "backtrack/detail/strategies/strategy_run.hpp"
#include "backtrack/detail/tables/dominance_table.hpp"

namespace backtrack::detail {

template <problem P, objective_sense Sense>
class best_first_search {
  using state = state_t<P>;
  using bound_type = typename objective<P, Sense>::bound_type;

 public:
  template <strategy BestFirst>
  best_first_search(strategy_run<P, Sense>& search, const BestFirst& /*how*/) : search_{search} {
    search_.visit_root(
        [&](state& root, const bound_type& bound) { open(std::move(root), bound, no_entry, 0); });
  }

  std::optional<outcome> step() {
    while (!queue_.empty() && table_.is_dropped(queue_.front().id)) take_best();
    const std::optional<outcome> why =
        search_.conclude(queue_.empty() ? std::nullopt : std::optional{queue_.front().bound});
    if (!why) expand(take_best());
    return why;
  }

 private:
  struct entry {
    [[no_unique_address]] state_claim<state_t<P>> claim;
    state_t<P> state;
    std::size_t index;  ///< among the parent's candidates
    entry_id parent;
    entry_id depth : 31;
    entry_id depth_matters : 1;

    bool may_replace(const entry& other) const {
      return depth_matters == 0 || depth <= other.depth;
    }
  };

  struct queued {
    bound_type bound;
    entry_id depth;
    entry_id id;

    /// Among equal bounds the deeper comes first, as it is nearer a solution, and then the older.
    bool operator<(const queued& other) const {
      if (beats<Sense>(other.bound, bound)) return true;
      return !beats<Sense>(bound, other.bound) &&
             std::pair{depth, other.id} < std::pair{other.depth, id};
    }
  };

  void open(state&& made, const bound_type& bound, entry_id parent, std::size_t index) {
    const entry_id depth = parent == no_entry ? 0 : table_[parent].depth + 1U;
    const std::uint32_t hash = table_.hash_of(search_.subject, made);
    const std::optional<entry_id> id = table_.add({{made, search_.limits},
                                                   std::move(made),
                                                   index,
                                                   parent,
                                                   depth & 0x7fffffffU,
                                                   search_.settings.depth_limit.has_value()},
                                                  hash);
    if (!id) return;
    queue_.push_back({bound, depth, *id});
    std::push_heap(queue_.begin(), queue_.end());
  }

  entry_id take_best() {
    std::pop_heap(queue_.begin(), queue_.end());
    const entry_id id = queue_.back().id;
    queue_.pop_back();
    return id;
  }

  void expand(entry_id id) {
    const state parent = table_[id].state;  // the table may move it, and a range may point into it
    expansion_totals<P, Sense> met;
    candidate_list<P> list{search_.subject, parent};
    std::size_t next = 0;
    try {
      search_.expand(
          parent, table_[id].depth, list, next, search_.current_cutoff(), met,
          [&](const state& solution, const cost_t<P>& /*cost*/, std::size_t index) {
            search_.improve(solution, path_to(id, index));
          },
          [&](state& child, const bound_type& bound, std::size_t index) {
            open(std::move(child), bound, id, index);
            return true;
          });
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the next step sees the halt
    }
    search_.add(met);
  }

  path path_to(entry_id parent, std::size_t index) {
    path route(table_[parent].depth + std::size_t{1}, index);
    for (; table_[parent].depth > 0; parent = table_[parent].parent)
      route[table_[parent].depth - 1U] = table_[parent].index;
    return route;
  }

  strategy_run<P, Sense>& search_;
  dominance_table<P, entry> table_{search_.subject, search_.memory, false};
  std::pmr::vector<queued> queue_{&search_.memory};  ///< a heap
};

}  // namespace backtrack::detail
