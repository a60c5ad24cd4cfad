// The domains while counting: the branches on a variable, and the key of a component.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include "backtrack/detail/cp/counting/counting_plan.hpp"

namespace backtrack::cp::detail {

/// The loop over the branches on one variable. A branch gives it a value; or if it is an interval,
/// half of its range, and then the same variable is next.
struct branches {
  variable_id id;
  bool was_truncated;                 ///< some propagation on the way to the variable
  bool is_truncated = was_truncated;  ///< or in the present branch
  bool has_begun = false;
  bool is_last = false;
  bool is_half = false;
  bool has_moved = false;
  integer value = 0;
  store::mark start{};
};

/// Propagation that runs far ahead would be repeated for each key, as on a long chain of `x <= y`.
/// So it may be truncated, and from there on each factor is checked when it is due.
class counting_state {
 public:
  counting_state(const factor_graph& graph, const counting_plan& plan, std::size_t most_work)
      : graph_{graph}, plan_{plan}, store_{graph.root}, most_work_{most_work} {
    store_.watch(graph.net.watchers(false));
  }

  const store& domains() const { return store_; }
  const factor_graph& graph() const { return graph_; }
  std::size_t truncations() const { return truncations_; }

  /// Of the whole model.
  branches root() const { return {0, graph_.root_ending == propagation::unfinished}; }

  /// Takes the next branch, and returns whether it is alive. Either way `leave` must follow.
  BACKTRACK_INLINE bool enter_next(branches& b) {
    const domain& d = store_[b.id];
    b.is_half = store_.is_interval(b.id);
    if (b.is_half) {
      const auto middle = static_cast<integer>((int128{d.min} + d.max) >> 1);
      b.is_last = std::exchange(b.has_begun, true);
      return b.is_last ? move(b, middle + 1, d.max) : move(b, d.min, middle);
    }
    b.value = std::exchange(b.has_begun, true) ? value_after(b.id, b.value) : d.min;
    b.is_last = b.value == d.max;
    const counting_plan::node& own = plan_.nodes[b.id];
    for (const auto& [which, place] : own.followers) which->needs->decide(place, b.value);
    if (d.is_fixed() && !b.was_truncated && !own.has_lazy_due) return true;
    return move(b, b.value, b.value) && check_due(b, own);
  }

  /// Keeps a variable to one value out of its turn. `leave` must follow.
  bool suppose(branches& b, integer value) { return move(b, value, value); }

  BACKTRACK_INLINE void leave(branches& b) {
    if (std::exchange(b.has_moved, false)) store_.undo(b.start);
  }

  /// Those that a branch leaves, by their first variables.
  std::span<const variable_id> components(const branches& b) const {
    return b.is_half ? std::span{&b.id, 1} : std::span{plan_.nodes[b.id].children};
  }

  /// Whether it is a component by itself, and all its values are solutions.
  bool is_free(variable_id id) const {
    const counting_plan::node& own = plan_.nodes[id];
    return own.children.empty() &&
           (own.unchecked.empty() ||
            (store_.is_interval(id) && std::ranges::all_of(own.unchecked, [this](const factor* f) {
               return f->cannot_fail(store_);
             })));
  }

  /// One whose first variable is fixed mostly leaves that to the next, but not along a whole chain.
  bool needs_key(variable_id id) const {
    return !store_[id].is_fixed() || plan_.tree.depths[id] % 16 == 15;
  }

  /// Returns false if a residual shows that the component has no solution.
  bool write_key(variable_id id, std::string& key) const {
    key.clear();
    frontier here{graph_.root, store_, plan_.tree.depths, plan_.tree.depths[id], key};
    here.add(id);
    for (const variable_id each : plan_.nodes[id].boundary) write_domain(each, here);
    for (const auto& [which, decided] : plan_.nodes[id].residuals) {
      here.decided = decided;
      if (!which->write(here)) return false;
    }
    return true;
  }

 private:
  integer value_after(variable_id id, integer last) const {
    integer from = last + 1;
    while (store_.values(id, from) == 0) from += 64;
    return from + lowest_bit(store_.values(id, from));
  }

  BACKTRACK_INLINE void write_domain(variable_id id, frontier& here) const {
    const domain& d = store_[id];
    if (const domain& first = graph_.root[id]; first.is_small())
      return here.add(static_cast<integer>(d.bits << (d.min - first.min)));
    here.add(d.min);
    here.add(d.max);
    if (store_.is_interval(id)) return;
    for (int128 from = d.min; from <= d.max; from += 64)
      here.add(static_cast<integer>(store_.values(id, clamped(from))));
  }

  BACKTRACK_INLINE bool move(branches& b, integer low, integer high) {
    b.start = store_.begin_move();
    b.has_moved = true;
    b.is_truncated = b.was_truncated;
    return store_.keep_between(b.id, low, high) && propagate(b);
  }

  /// It allows more work where that has found a failure, and less where it has not ended.
  bool propagate(branches& b) {
    const propagation done = graph_.net.propagate(
        store_, std::min(most_work_, spare_work_ + 4 * plan_.nodes[b.id].work));
    if (done.end == propagation::failed)
      spare_work_ = std::clamp(2 * done.work, spare_work_, graph_.net.most_work());
    if (done.end == propagation::unfinished) {
      spare_work_ -= (spare_work_ + 7) / 8;
      b.is_truncated = true;
      ++truncations_;
    }
    return done.end != propagation::failed;
  }

  BACKTRACK_INLINE bool check_due(branches& b, const counting_plan::node& own) {
    return (!b.is_truncated && !own.has_lazy_due) || run_due(b, own);
  }

  /// The lazy ones go first, as the propagation after them may be the one that is truncated.
  bool run_due(branches& b, const counting_plan::node& own) {
    const auto run_all = [&](bool lazy) {
      return std::ranges::all_of(own.due,
                                 [&](const factor* f) { return f->is_lazy != lazy || run(*f); });
    };
    const bool is_alive =
        run_all(true) && (b.is_truncated || propagate(b)) && (!b.is_truncated || run_all(false));
    store_.queue().clear();
    return is_alive;
  }

  /// It has at most one open variable.
  bool run(const factor& f) {
    const variable_id last = f.scope.empty() ? 0 : f.scope.back();
    for (word before = 0; std::exchange(before, store_.size(last)) != store_.size(last);) {
      if (!std::ranges::all_of(f.own,
                               [this](const propagator* each) { return each->propagate(store_); }))
        return false;
    }
    return true;
  }

  const factor_graph& graph_;
  const counting_plan& plan_;
  store store_;
  std::size_t most_work_;
  std::size_t spare_work_ = 4096;  ///< for a propagation, beyond what its variable's own need
  std::size_t truncations_ = 0;
};

}  // namespace backtrack::cp::detail
