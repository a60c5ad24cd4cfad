// `minimize` and `maximize`.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include "backtrack/detail/questions/own_search.hpp"

#include "backtrack/detail/questions/branch_and_bound.hpp"

namespace backtrack::detail {

template <has_cost P, objective_sense Sense>
class optimum_question final : public improving_question<P, Sense> {
  using base = improving_question<P, Sense>;
  using goal = objective<P, Sense>;

 public:
  using worker_type = branch_and_bound<P, Sense>;

  optimum_question(const P& p, const options& chosen, const aim<P>& target)
      : base{p,
             chosen,
             {.name = goal::lower ? "minimize" : "maximize",
              .follows_order = true,
              .has_lanes = suits_lanes<P>,
              .probes = true},
             target} {
    if (!is_hashed_fully<cost_t<P>> && target.better_than) misses.emplace();
  }

  optimum<P> finish(const search_summary& ended) {
    if (!is_interruptible<P> && ended.why != outcome::complete) prove_roots_bound();
    return this->finish_with_bound(ended);
  }

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }
  std::unique_ptr<tree_cursor> make_cursor() override {
    return make_derived<tree_cursor, cursor>(*this);
  }

  bool is_depth_limited() const override {
    const auto& [bound, where] = this->left_out;
    return where && this->cutoff_at(*where).admits(*bound);
  }

  bool wants(const path& from) const override {
    if constexpr (library_problem<P>)
      return !this->is_answered &&
             (!has_shared_bound_ || this->cutoff_at(from).admits(*this->proved_));
    return true;
  }

  std::optional<std::int64_t> shared_bound() const override {
    if constexpr (library_problem<P>) return has_shared_bound_ ? this->proved_ : std::nullopt;
    return std::nullopt;
  }

  void share_bound([[maybe_unused]] std::int64_t bound) override {
    if constexpr (library_problem<P>) this->prove(bound);
    has_shared_bound_ = true;
  }

  void offer(state_t<P> solution, path where) override {
    base::offer(std::move(solution), std::move(where));
    if (this->incumbent_.where()) misses.reset();
  }

  /// Only while a checkpoint has nothing else by which to tell `better_than` from another.
  std::optional<near_misses<P, Sense>> misses;

 private:
  /// A model's root has to be made where the limits can end that.
  void start() override {
    if (is_interruptible<P>) prove_roots_bound();
  }

  void prove_roots_bound() {
    if constexpr (goal::has_bound)
      this->prove(goal::bound(this->subject, root_of(this->subject, this->limits)));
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
        (misses && misses->any_beats(*this->aim_.better_than)))
      throw checkpoint_error{"is from a search with another better_than"};
  }

  void identify(fingerprint_hash& hash) const override {
    hash.add((this->keeps_order() ? 1 : 0) + (this->aim_.better_than ? 2 : 0));
    if (this->aim_.better_than) hash.add_exactly(*this->aim_.better_than);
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

  bool has_shared_bound_ = false;
};

template <objective_sense Sense, has_cost P, search_driver Run = decltype(&run_search)>
optimum<P> find_best(const P& p, const options& settings, const aim<P>& target,
                     Run run = run_search) {
  if constexpr (has_own_search<P, Run>) {
    if (allows_own_search(settings)) return search_own_way<Sense>(p, settings, target);
  }
  return answer_best(optimum_question<P, Sense>{p, settings, target}, run);
}

}  // namespace backtrack::detail
