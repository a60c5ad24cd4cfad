// The answer of `first`, `minimize` and `maximize`: the best solution so far, and the earliest
// among ties. That one wins even without `ordered`, so that all ranks keep the same.
#pragma once

#include <optional>
#include <utility>

#include "backtrack/detail/questions/base.hpp"

namespace backtrack::detail {

template <problem P, objective_sense Sense>
class incumbent {
 public:
  using cost_type = typename objective<P, Sense>::cost_type;

  /// Only solutions that beat `better_than` count.
  explicit incumbent(std::optional<cost_type> better_than = {}) : best_{std::move(better_than)} {}

  /// Returns whether it is the incumbent now.
  bool offer(const P& p, state_t<P> solution, path place) {
    if (!best_.merge({objective<P, Sense>::cost(p, solution), std::move(place)})) return false;
    state_ = std::move(solution);
    return true;
  }

  /// What a solution at or after `from`, within one piece, must reach.
  cutoff<cost_type, Sense> cutoff_at(const path& from, bool keeps_order) const {
    return {best_.value, keeps_order && where() && from < *where()};
  }

  /// Of the incumbent, or else the cost to beat.
  const std::optional<cost_type>& cost() const { return best_.value; }
  const std::optional<path>& where() const { return best_.where; }
  const std::optional<state_t<P>>& state() const { return state_; }

 private:
  best_path<cost_type, Sense> best_;
  std::optional<state_t<P>> state_;
};

/// A question whose answer is an incumbent.
template <problem P, objective_sense Sense>
class best_solution_question : public question_for<P, Sense>, mergeable_answer {
 public:
  best_solution_question(const P& p, const options& chosen, const question_traits& kind,
                         incumbent<P, Sense> start)
      : question_for<P, Sense>{p, chosen, kind}, incumbent_{std::move(start)} {
    this->mergeable = this;
  }

  virtual void offer(state_t<P> solution, path where) = 0;

  const incumbent<P, Sense>& best() const { return incumbent_; }
  auto cutoff_at(const path& from) const { return incumbent_.cutoff_at(from, this->keeps_order()); }

  result<std::optional<state_t<P>>> finish(const search_summary& ended) const {
    this->deliver_all();
    auto made = this->make_result(incumbent_.state(), ended);
    made.path = incumbent_.where().value_or(path{});
    return made;
  }

 protected:
  partial_result save() const override {
    return found_so_far(this->solutions, this->left_out.where, incumbent_.where());
  }

  void merge(const partial_result& found) override {
    this->merge_counts(found);
    if (found.best && found.best != incumbent_.where())
      offer(state_at_path(this->subject, *found.best), *found.best);
  }

  std::optional<path> best_so_far() const final { return incumbent_.where(); }

  incumbent<P, Sense> incumbent_;
};

}  // namespace backtrack::detail
