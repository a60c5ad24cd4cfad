// The worker of `minimize` and `maximize`. It prunes by its own copy of the cutoff, which it
// exchanges with the other threads between slices.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "backtrack/detail/questions/cutoff_probe.hpp"
#include "backtrack/detail/questions/incumbent.hpp"
#include "backtrack/detail/questions/lane_worker.hpp"
#include "backtrack/detail/questions/near_misses.hpp"

namespace backtrack::detail {

template <has_cost P, objective_sense Sense>
class branch_and_bound final : public lane_worker<P, Sense> {
  using state = state_t<P>;
  using goal = objective<P, Sense>;

 public:
  /// `asked` has `is_watched()`, and `misses`, which is empty if none are needed.
  template <std::derived_from<best_solution_question<P, Sense>> Question>
  explicit branch_and_bound(Question& asked)
      : lane_worker<P, Sense>{asked},
        question_{asked},
        all_misses_{asked.misses},
        pauses_to_deliver_{asked.is_watched()},
        cutoff_{asked.cutoff_at({})} {
    tell_advisor({});
  }

  void prepare(const path& from) override {
    cutoff_ = question_.cutoff_at(from);
    notes_misses_ = all_misses_.has_value();
    tell_advisor(question_.best().state());
  }

  time_slice advance(budget given) override {
    unchanged_ = 0;
    return this->walk(*this, given);
  }

  void publish(const path& from) override {
    lane_worker<P, Sense>::publish(from);
    if (best_) question_.offer(*std::exchange(best_, std::nullopt), best_path_);
    if (notes_misses() && all_misses_) all_misses_->merge(std::exchange(misses_, {}));
  }

  solution_reply solution(const state& found, const node& here) {
    if (!this->count(1)) return solution_reply::refuse;
    if (!admits(goal::cost(this->problem_, found), misses_.cost, here))
      return solution_reply::go_on;
    improve(found, here);
    return pauses_to_deliver_ ? solution_reply::pause : solution_reply::go_on;
  }

  entry_decision enter(const state& top, const node& here, budget /*spent*/) {
    if (!admits(goal::bound(this->problem_, top), misses_.bound, here)) return {.descend = false};
    unchanged_ = std::min(unchanged_, here.depth);
    return {};
  }

  bool prunes_rest(const state& parent, const move_t<P>& move, const node& here,
                   std::size_t index) {
    return !admits(goal::bound_from(this->problem_, parent, move), misses_.bound_from, here, index);
  }

  template <suits_lanes Same>
  entry_decision offer(lanes<Same>& to, const state& top, std::size_t depth, budget spent) {
    if (notes_misses()) return {};  // those need paths
    return to.probe(top, depth, spent, unlimited, cutoff_probe<P, Sense>{this->problem_, cutoff_},
                    [&](const lane_count& found) { return this->count(found.solutions); });
  }

 private:
  bool notes_misses() const { return !is_hashed_fully<cost_t<P>> && notes_misses_; }

  void tell_advisor([[maybe_unused]] const std::optional<state>& best) {
    if constexpr (library_problem<P>) {
      const auto& advisor = this->walker_.advisor();
      if (advisor && cutoff_.cost &&
          advisor->limit_cost({sign_of(Sense), *cutoff_.cost, cutoff_.ties_win}) && best)
        advisor->note_best(library_hooks<P>::solution_of(*best));
    }
  }

  /// `value` is of the node `here`, or else of its candidate `index`.
  template <rankable<cost_t<P>> Value>
  bool admits(const Value& value, best_path<Value, Sense>& miss, const node& here,
              std::optional<std::size_t> index = {}) {
    if (cutoff_.admits(value)) [[likely]]
      return true;
    if (notes_misses())
      miss.add_next(value, [&] {
        return index ? prefix_with(path_of(here), here.depth, *index) : path_of(here);
      });
    return false;
  }

  BACKTRACK_NOINLINE void improve(const state& found, const node& here) {
    cutoff_ = {goal::cost(this->problem_, found)};
    best_ = found;
    tell_advisor(best_);
    // Tracing only the end of the path keeps a long run of improvements linear.
    const std::size_t known = std::min(unchanged_, here.depth);
    trace(here, best_path_, known > 0 ? known - 1 : 0);
    unchanged_ = here.depth;
  }

  best_solution_question<P, Sense>& question_;
  std::optional<near_misses<P, Sense>>& all_misses_;
  bool pauses_to_deliver_;
  bool notes_misses_ = false;
  cutoff<cost_t<P>, Sense> cutoff_;
  std::size_t unchanged_ = 0;  ///< no node above this depth was entered since the last improvement
  std::optional<state> best_;  ///< in this slice
  path best_path_;
  near_misses<P, Sense> misses_;
};

}  // namespace backtrack::detail
