// `minimize` and `maximize`.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/aim.hpp"
#include "backtrack/detail/questions/branch_and_bound.hpp"

namespace backtrack::detail {

/// Its delivery queue has the improvements for `on_better`.
template <has_cost P, objective_sense Sense>
class optimum_question final : public best_solution_question<P, Sense>, delivery_queue {
  using base = best_solution_question<P, Sense>;
  using state = state_t<P>;
  using goal = objective<P, Sense>;

 public:
  using worker_type = branch_and_bound<P, Sense>;

  optimum_question(const P& p, const options& chosen, const aim<P>& target)
      : base{p, chosen, traits_for(target), incumbent<P, Sense>{target.better_than}}, aim_{target} {
    this->deliveries = this;
    if (!is_hashed_fully<cost_t<P>> && target.better_than) misses.emplace();
  }

  std::unique_ptr<worker> make_worker() override { return std::make_unique<worker_type>(*this); }
  std::unique_ptr<tree_cursor> make_cursor() override { return std::make_unique<cursor>(*this); }

  bool is_watched() const { return static_cast<bool>(aim_.on_better); }

  std::optional<double> best_cost() const override { return callers_best_; }

  bool is_depth_limited() const override {
    const auto& [bound, where] = this->left_out;
    return where && this->cutoff_at(*where).admits(*bound);
  }

  void offer(state solution, path where) override {
    const cutoff<cost_t<P>, Sense> before{this->incumbent_.cost()};
    if (!this->incumbent_.offer(this->subject, std::move(solution), std::move(where))) return;
    misses.reset();
    if (is_watched() && before.admits(*this->incumbent_.cost()))
      improvements_.push_back(*this->incumbent_.state());
  }

  /// Only while a checkpoint has nothing else by which to tell `better_than` from another.
  std::optional<near_misses<P, Sense>> misses;

 private:
  static question_traits traits_for(const aim<P>& target) {
    return {.name = goal::lower ? "minimize" : "maximize",
            .follows_order = true,
            .has_lanes = suits_lanes<P>,
            .probes = true,
            .objection = objection_to(target.better_than)};
  }

  partial_result save() const override {
    partial_result found = base::save();
    if (misses) found.near_misses = misses->paths();
    return found;
  }

  void merge(const partial_result& found) override {
    base::merge(found);
    if constexpr (!is_hashed_fully<cost_t<P>>) {
      if (misses) misses->merge(this->subject, found.near_misses);
    }
    if ((found.best && !this->incumbent_.where()) ||
        (misses && misses->any_beats(*aim_.better_than)))
      throw checkpoint_error{"is from a search with another better_than"};
  }

  void identify(fingerprint_hash& hash) const override {
    hash.add((this->keeps_order() ? 1 : 0) + (aim_.better_than ? 2 : 0));
    if (aim_.better_than) hash.add_exactly(*aim_.better_than);
  }

  bool has_room(bool /*at_front*/) const override { return improvements_.size() < 16; }

  bool collect(const path* /*front*/) override {
    callers_cutoff_.cost = this->incumbent_.cost();
    if (this->incumbent_.where()) callers_best_ = as_double(callers_cutoff_.cost);
    ready_.swap(improvements_);
    return !ready_.empty();
  }

  void deliver() override {
    for (const state& better : std::exchange(ready_, {})) aim_.on_better(better);
  }

  class cursor final : public problem_cursor<P> {
   public:
    explicit cursor(optimum_question& asked)
        : problem_cursor<P>{asked.subject, &asked.limits}, cutoff_{asked.callers_cutoff_} {}

   private:
    void hash_solution(fingerprint_hash& hash) override {
      hash.add_roughly(this->problem_.cost(this->state()));
    }
    void apply_bounds() override { prunes_ = true; }
    bool prunes_node() override {
      return prunes_ && !cutoff_.admits(goal::bound(this->problem_, this->state()));
    }
    bool prunes_rest(const move_t<P>& move) override {
      return prunes_ && !cutoff_.admits(goal::bound_from(this->problem_, this->state(), move));
    }

    const cutoff<cost_t<P>, Sense>& cutoff_;
    bool prunes_ = false;
  };

  const aim<P>& aim_;
  std::vector<state> improvements_;

  // The calling thread uses these without the lock.
  std::vector<state> ready_;
  cutoff<cost_t<P>, Sense> callers_cutoff_;
  std::optional<double> callers_best_;
};

template <has_cost P>
using minimize_question = optimum_question<P, objective_sense::minimize>;

template <has_cost P>
using maximize_question = optimum_question<P, objective_sense::maximize>;

}  // namespace backtrack::detail
