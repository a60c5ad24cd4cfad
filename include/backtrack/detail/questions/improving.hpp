// What all searches for an optimum have in common: the improvements for `on_better`, the proved
// bound, and those two for progress.
#pragma once

#include <cmath>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/aim.hpp"
#include "backtrack/detail/problem/bound_as_cost.hpp"
#include "backtrack/detail/questions/incumbent.hpp"
#include "backtrack/optimum.hpp"

namespace backtrack::detail {

template <problem P, objective_sense Sense>
class improving_question : public best_solution_question<P, Sense>, delivery_queue {
  using state = state_t<P>;
  using cost_type = typename objective<P, Sense>::cost_type;
  static constexpr bool optimizes = Sense != objective_sense::none;

 public:
  improving_question(const P& p, const options& chosen, question_traits kind, const aim<P>& target)
      : best_solution_question<P, Sense>{p, chosen, with_objection(kind, target),
                                         incumbent<P, Sense>{cost_to_beat(target)}},
        aim_{target} {
    this->deliveries = this;
    if (kind.sharing != sharing::pieces) this->mergeable = nullptr;
  }

  bool is_watched() const { return static_cast<bool>(aim_.on_better); }

  /// What any solution must beat.
  cutoff<cost_type, Sense> current_cutoff() const { return {this->incumbent_.cost()}; }

  void offer(state solution, path where) override {
    const cutoff<cost_type, Sense> before = current_cutoff();
    if (this->incumbent_.offer(this->subject, std::move(solution), std::move(where)) &&
        is_watched() && before.admits(*this->incumbent_.cost()))
      improvements_.push_back(*this->incumbent_.state());
  }

  /// Notes that no solution beats `bound`.
  template <rankable<cost_type> Bound>
  void prove(const Bound& bound) {
    const std::optional<cost_type> cost = bound_as_cost<cost_type, Sense>(bound);
    if (cost && (!proved_ || beats<Sense>(*proved_, *cost))) proved_ = cost;
  }

  optimum<P> finish_with_bound(const search_summary& ended) {
    optimum<P> made{best_solution_question<P, Sense>::finish(ended)};
    if constexpr (optimizes) made.bound = made.complete() ? best_cost() : proved_;
    return made;
  }

  bool is_within_gap() const {
    if constexpr (optimizes && number<cost_type>) {
      if (this->traits.gap == 0 || !proved_ || !best_cost()) return false;
      const auto cost = static_cast<long double>(*best_cost());
      return std::isfinite(cost) && std::abs(cost - static_cast<long double>(*proved_)) <=
                                        this->traits.gap * std::abs(cost);
    }
    return false;
  }

  /// A bound that has reached the cost is a proof, and is left to end the search as one.
  void halt_if_within_gap() {
    if (!this->is_answered && is_within_gap() && current_cutoff().admits(*proved_))
      this->limits.halt(outcome::gap);
  }

 protected:
  std::optional<cost_type> best_cost() const {
    return this->incumbent_.where() ? this->incumbent_.cost() : std::nullopt;
  }

  const aim<P>& aim_;
  std::optional<cost_type> proved_;
  cutoff<cost_type, Sense> callers_cutoff_;  ///< which the calling thread reads without the lock

 private:
  static question_traits with_objection(question_traits kind, const aim<P>& target) {
    if (target.better_than && is_nan(*target.better_than))
      kind.objection = "takes no better_than that is a NaN";
    if (!(kind.gap >= 0)) kind.objection = "needs a gap of 0 or more";
    if (kind.gap > 0 && optimizes && !number<cost_type>)
      kind.objection = "takes a gap only if costs are numbers";
    return kind;
  }

  static std::optional<cost_type> cost_to_beat([[maybe_unused]] const aim<P>& target) {
    if constexpr (optimizes) return target.better_than;
    return std::nullopt;
  }

  void add_costs(progress& now) const final {
    now.best = callers_progress_.best;
    now.bound = callers_progress_.bound;
  }

  bool has_room(bool /*at_front*/) const final { return improvements_.size() < 16; }

  bool collect(const path* /*front*/) final {
    callers_cutoff_ = current_cutoff();
    if (optimizes)
      callers_progress_ = {.best = as_double(best_cost()), .bound = as_double(proved_)};
    ready_.swap(improvements_);
    return !ready_.empty();
  }

  void deliver() final {
    for (const state& better : std::exchange(ready_, {})) aim_.on_better(better);
  }

  std::vector<state> improvements_;
  // The calling thread uses these without the lock.
  std::vector<state> ready_;
  progress callers_progress_;
};

}  // namespace backtrack::detail
