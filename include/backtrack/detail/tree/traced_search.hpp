// The decisions of each search on one thread, with a sentence for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/problem/objective.hpp"
#include "backtrack/detail/tree/labels.hpp"
#include "backtrack/search_trace.hpp"

namespace backtrack::detail {

struct remark {
  search_trace::kind kind;
  std::string note{};
};

/// The latest node that had a key.
struct key_record {
  std::size_t step = 0;  ///< its place in the picture, from 1
  std::size_t depth = 0;
  std::size_t threshold = 0;
  std::optional<big_count> solutions{};  ///< once all below it is done
};

template <problem P>
struct key_records {
  static key_record* of(const P& /*p*/, const state_t<P>& /*state*/) { return nullptr; }
};

template <problem P>
  requires has_key<P>
struct key_records<P> {
  key_record* of(const P& p, const state_t<P>& state) { return &records[p.key(state)]; }

  std::unordered_map<key_t<P>, key_record, boost::hash<key_t<P>>> records;
};

template <problem P>
class traced_search {
  using kind = search_trace::kind;
  using state = state_t<P>;
  using lowest = objective<P, objective_sense::minimize>;
  using highest = objective<P, objective_sense::maximize>;

 public:
  traced_search(const P& p, const trace_options& how, std::optional<cost_t<P>> better_than = {})
      : problem_{p}, search_{how.search}, unit_{how.cost_unit}, best_{std::move(better_than)} {}

  bool ends_at_a_solution() const { return is(traced::first) || is(traced::shortest); }

  /// Whether it goes through the whole tree, whatever it finds.
  bool is_plain() const { return is(traced::whole_tree) || (is(traced::count) && !has_key<P>); }

  remark solution(const state& found) {
    if (!open_.empty()) ++open_.back().solutions;
    if (!optimizes()) return {kind::solution};
    const cost_t<P> cost = lowest::cost(problem_, found);
    const std::string costs = "It costs " + cost_label(cost, unit_);
    if (!admits(cost)) return {kind::solution, costs + does_not_beat_the_best() + '.'};
    const std::string before = best_ ? ", which beats " + cost_label(*best_, unit_) : "";
    best_ = cost;
    return {kind::improvement, costs + before + ", and is the best so far."};
  }

  /// Why the search doesn't go below this node, which is the picture's `step`. If it does, `leave`
  /// must follow.
  std::optional<remark> enter(const state& here, std::size_t depth, std::size_t step) {
    key_record* const record = is_plain() || optimizes() ? nullptr : keys_.of(problem_, here);
    std::optional<remark> why;
    if (is(traced::minimize)) why = prune(kind::pruned, lowest::bound(problem_, here));
    if (is(traced::maximize)) why = prune(kind::pruned, highest::bound(problem_, here));
    if (record != nullptr) why = recall(*record, {step, depth, threshold_});
    if (!why && is(traced::shortest)) why = prune_by_moves(depth + fewest_moves_of(problem_, here));
    if (!why) open_.push_back({record, 0});
    return why;
  }

  void leave() {
    const open_node done = std::move(open_.back());
    open_.pop_back();
    if (!open_.empty()) open_.back().solutions += done.solutions;
    if (done.record != nullptr) done.record->solutions = done.solutions;
  }

  /// Why it tries neither this candidate nor a later one.
  std::optional<remark> prunes_rest(const state& parent, const move_t<P>& move) const {
    if (is(traced::minimize))
      return prune(kind::pruned_rest, lowest::bound_from(problem_, parent, move));
    if (is(traced::maximize))
      return prune(kind::pruned_rest, highest::bound_from(problem_, parent, move));
    return std::nullopt;
  }

  /// For `shortest`. Returns false if the last pass has left nothing out.
  bool start_next_pass() {
    open_.clear();
    if (next_threshold_ == open_end) return false;
    threshold_ = std::exchange(next_threshold_, open_end);
    return true;
  }

  std::string description() const {
    if (is_plain()) return "The search goes through the whole tree.";
    if (is(traced::count)) return "The search counts, and remembers the total below each key.";
    if (is(traced::first)) return "The search ends at the first solution.";
    if (is(traced::shortest))
      return "This pass of the search for the fewest moves allows " +
             plural(std::to_string(threshold_), "move") + '.';
    return std::string{"The search looks for the "} +
           (is(traced::minimize) ? "lowest" : "highest") + " cost, by branch and bound.";
  }

 private:
  struct open_node {
    key_record* record;
    big_count solutions;
  };

  bool is(traced which) const { return search_ == which; }
  bool optimizes() const { return is(traced::minimize) || is(traced::maximize); }

  template <rankable<cost_t<P>> Value>
  bool admits(const Value& value) const {
    return !best_ || (is(traced::minimize) ? beats<objective_sense::minimize>(value, *best_)
                                           : beats<objective_sense::maximize>(value, *best_));
  }

  std::string does_not_beat_the_best() const {
    return ", which doesn't beat the best cost, " + cost_label(*best_, unit_);
  }

  template <rankable<cost_t<P>> Bound>
  std::optional<remark> prune(kind what, const Bound& bound) const {
    if (admits(bound)) return std::nullopt;
    const char* const of =
        what == kind::pruned ? "Its bound is " : "The bound from this candidate on is ";
    return remark{what, of + cost_label(bound, unit_) + does_not_beat_the_best() + '.'};
  }

  std::optional<remark> prune_by_moves(std::size_t moves) {
    if (moves <= threshold_) return std::nullopt;
    next_threshold_ = std::min(next_threshold_, moves);
    return remark{kind::pruned, "Its bound is " + plural(std::to_string(moves), "move") +
                                    " in all, and this pass allows " + std::to_string(threshold_) +
                                    '.'};
  }

  std::optional<remark> recall(key_record& met, const key_record& now) {
    if (!is(traced::shortest) && met.solutions) {
      if (!open_.empty()) open_.back().solutions += *met.solutions;
      return remark{kind::cached, "It has the key of step " + std::to_string(met.step) +
                                      ", and so " + plural(met.solutions->str(), "solution") +
                                      " below."};
    }
    if (is(traced::shortest) && met.step > 0 &&
        (met.depth < now.depth || (met.depth == now.depth && met.threshold == now.threshold)))
      return remark{kind::cached,
                    "Its key has been met at depth " + std::to_string(met.depth) + '.'};
    met = now;
    return std::nullopt;
  }

  const P& problem_;
  traced search_;
  double unit_;
  std::optional<cost_t<P>> best_;
  key_records<P> keys_;
  std::vector<open_node> open_;
  std::size_t threshold_ = 0;
  std::size_t next_threshold_ = open_end;
};

}  // namespace backtrack::detail
