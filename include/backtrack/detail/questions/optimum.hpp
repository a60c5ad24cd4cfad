// The answer of `minimize` and `maximize`: the best solution so far, and the earliest among ties.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/aim.hpp"
#include "backtrack/detail/questions/goal.hpp"
#include "backtrack/detail/questions/near_misses.hpp"
#include "backtrack/detail/questions/walking.hpp"
#include "backtrack/replay.hpp"

namespace backtrack::detail {

/// A state with its place in the tree.
template <problem P>
struct placed_state {
  state_t<P> state;
  path where;
};

template <has_cost P, goal Goal>
class optimum_worker;

template <has_cost P, goal Goal>
class optimum_question final : public question_on<P> {
 public:
  using state = state_t<P>;

  optimum_question(const P& p, const options& settings, const aim<P>& target)
      : question_on<P>{p, settings, {.name = Goal::name, .follows_order = true, .resumable = true}},
        aim_{target},
        cost_{target.better_than},
        near_misses_{p} {
    if (cost_ && is_nan(*cost_)) throw std::invalid_argument{"backtrack: `better_than` is a NaN"};
  }

  std::unique_ptr<worker> hire() override {
    return std::make_unique<optimum_worker<P, Goal>>(*this);
  }

  std::unique_ptr<scout> make_scout(bool as_walked) override {
    return std::make_unique<pruning_scout>(*this, as_walked);
  }

  void identify(fingerprint_hash& search) const override {
    search.add((this->keeps_order() ? 1 : 0) + (aim_.better_than ? 2 : 0));
    if (aim_.better_than) search.add_exactly(*aim_.better_than);
  }

  /// What a solution at or after `from`, within one piece, must reach.
  bar<P, Goal> bar_at(const path& from) const {
    return {cost_, best_ && this->keeps_order() && from < best_->where};
  }

  /// Whether a checkpoint would have nothing else by which to tell `better_than` from another.
  bool needs_near_misses() const {
    return !is_hashed_fully<cost_t<P>> && aim_.better_than && !best_;
  }

  void add_near_misses([[maybe_unused]] const near_miss_paths& paths) {
    if constexpr (!is_hashed_fully<cost_t<P>>) near_misses_.add(paths);
  }

  /// Whether each improvement must be published at once.
  bool is_watched() const { return static_cast<bool>(aim_.on_better); }

  void count(std::uint64_t solutions) { solutions_ += solutions; }

  void offer(const placed_state<P>& solution) {
    cost_t<P> cost = this->subject().cost(solution.state);
    // The earlier of two ties wins even without `ordered`, so that all ranks keep the same one.
    if (!bar<P, Goal>{cost_, best_ && solution.where < best_->where}.admits(cost)) return;
    if (is_watched() && (!cost_ || Goal::beats(cost, *cost_)))
      improvements_.push_back(solution.state);
    best_ = solution;
    cost_ = std::move(cost);
  }

  /// Whether `hidden`, which lies beyond the depth limit, has a better bound than `other`.
  bool outranks(const state& hidden, const state& other) const {
    if constexpr (bounded<P, Goal>) {
      return Goal::beats(Goal::bound(this->subject(), hidden), Goal::bound(this->subject(), other));
    }
    return false;
  }

  /// Keeps the most promising of the nodes beyond the depth limit, and the earliest among equals.
  void leave_out(const placed_state<P>& hidden) {
    const bool replaces =
        !hidden_ || outranks(hidden.state, hidden_->state) ||
        (hidden.where < hidden_->where && !outranks(hidden_->state, hidden.state));
    if (replaces) hidden_ = hidden;
  }

  bool hidden_by_depth() const override {
    return hidden_ && !bar_at(hidden_->where).rules_out(this->subject(), hidden_->state);
  }

  bool has_room(bool /*at_front*/) const override { return improvements_.size() < 16; }

  bool collect(const path* /*front*/) override {
    seen_by_caller_ = cost_;
    ready_.swap(improvements_);
    return !ready_.empty();
  }

  void deliver() override {
    for (const state& better : std::exchange(ready_, {})) aim_.on_better(better);
  }

  std::optional<path> best_path() const override {
    return best_ ? std::optional{best_->where} : std::nullopt;
  }

  findings save() const override {
    findings found{
        .solutions = solutions_, .best = best_path(), .near_misses = near_misses_.paths()};
    if (hidden_) found.left_out = hidden_->where;
    return found;
  }

  void absorb(const findings& other) override {
    count(other.solutions);
    if (other.best && (!best_ || best_->where != *other.best))
      offer({replay(this->subject(), *other.best), *other.best});
    if (other.left_out) leave_out({replay(this->subject(), *other.left_out), *other.left_out});
    add_near_misses(other.near_misses);
    if (aim_.better_than && ((other.best && !best_) || near_misses_.any_beats(*aim_.better_than)))
      throw checkpoint_error{"is from a search with another better_than"};
  }

  result<std::optional<state>> answer(const summary& ended) {
    if (collect(nullptr)) deliver();
    auto made = make_result(std::optional<state>{}, ended, solutions_);
    if (best_) {
      made.value = std::move(best_->state);
      made.path = std::move(best_->where);
    }
    return made;
  }

 private:
  class pruning_scout : public problem_scout<P> {
   public:
    pruning_scout(optimum_question& asked, bool prunes)
        : problem_scout<P>{asked.subject(), asked.shared()}, asked_{asked}, prunes_{prunes} {}

    void appraise(fingerprint_hash& shape) override {
      shape.add_roughly(asked_.subject().cost(this->state()));
    }

   private:
    bar<P, Goal> current() const { return {asked_.seen_by_caller_}; }
    bool skips() override {
      return prunes_ && current().rules_out(asked_.subject(), this->state());
    }
    bool cuts(const move_t<P>& move) override {
      return prunes_ && current().rules_out(asked_.subject(), this->state(), move);
    }

    const optimum_question& asked_;
    bool prunes_;
  };

  const aim<P>& aim_;
  std::optional<cost_t<P>> cost_;  ///< of `best_`, or else the cost to beat
  near_misses<P, Goal> near_misses_;
  std::optional<placed_state<P>> best_;
  std::optional<placed_state<P>> hidden_;
  std::uint64_t solutions_ = 0;
  std::vector<state> improvements_;

  // The calling thread uses these without the lock.
  std::vector<state> ready_;
  std::optional<cost_t<P>> seen_by_caller_;
};

}  // namespace backtrack::detail
