// Tries with growing node limits, each thread on its own copy of the problem.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

template <restartable P, objective_sense Sense>
class restart_question final : public improving_question<P, Sense> {
  using goal = objective<P, Sense>;

 public:
  class worker_type;

  restart_question(const P& p, std::uint64_t seed, double gap, const options& chosen,
                   const aim<P>& target)
      : improving_question<P, Sense>{p,
                                     chosen,
                                     {.name = "restarts",
                                      .sharing = sharing::portfolio,
                                      .is_strategy = true,
                                      .gap = gap},
                                     target},
        seeds_{seed} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

 private:
  /// A model is compiled here, where the limits can end that.
  void start() override {
    if constexpr (goal::has_bound || is_interruptible<P>) {
      const P own(this->subject);  // which may learn, as the caller's must not
      root_bound_ = goal::bound(own, root_of(own, this->limits));
      this->prove(*root_bound_);
    }
  }

  /// For a try that has found a solution, or has exhausted its tree but for the best bound that is
  /// `too_deep`.
  void conclude(bool is_exhausted, const std::optional<typename goal::bound_type>& too_deep) {
    const auto matters = [this](const auto& bound) { return this->current_cutoff().admits(bound); };
    const bool is_unbeaten =
        Sense == objective_sense::none || (root_bound_ && !matters(*root_bound_));
    if ((is_unbeaten && this->incumbent_.where()) ||
        (is_exhausted && !(too_deep && matters(*too_deep)))) {
      this->is_answered = true;
      this->limits.interrupt();
    } else if (is_exhausted) {
      this->limits.halt(outcome::depth_limit);
    }
    this->halt_if_within_gap();
  }

  stable_rng seeds_;
  std::optional<typename goal::bound_type> root_bound_;
};

/// One thread's tries.
template <restartable P, objective_sense Sense>
class restart_question<P, Sense>::worker_type final : public worker, public visitor_defaults<P> {
  using state = state_t<P>;
  static constexpr bool is_told_cost =
      (goal::lower && has_must_be_below<P>) || (goal::upper && has_must_be_above<P>);

 public:
  explicit worker_type(restart_question& asked)
      : question_{asked},
        problem_(asked.subject),
        seeds_{asked.seeds_.next()},
        cutoff_{asked.current_cutoff()} {}

  void clear() override {
    walker_.clear();
    is_under_way_ = false;
  }

  void prepare(const path& /*from*/) override {
    if (const auto shared = question_.current_cutoff(); shared.cost && cutoff_.admits(*shared.cost))
      beat(*shared.cost);
  }

  /// Goes on with the try, or starts the next.
  time_slice advance(budget given) override {
    if (!is_under_way_) start_try();
    const bool is_last_slice = nodes_left_ <= given.nodes;
    time_slice done = walker_.walk(*this, {given.steps, std::min(given.nodes, nodes_left_)});
    nodes_left_ -= done.nodes;
    is_exhausted_ = done.why == pause_reason::finished;
    const bool is_spent = done.why == pause_reason::needs_nodes && is_last_slice;
    if (is_spent) node_limit_ = saturating_add(node_limit_, node_limit_ / growth);
    if (is_spent || is_exhausted_) done.why = pause_reason::yielded;
    if (is_spent || is_exhausted_ || done.why == pause_reason::needs_memory) is_under_way_ = false;
    return done;
  }

  void publish(const path& /*from*/) override {
    question_.solutions += std::exchange(solutions_, 0);
    if (best_) question_.offer(*std::exchange(best_, std::nullopt), {});
    question_.conclude(is_exhausted_, left_out_);
  }

  solution_reply solution(const state& here, const node& /*where*/) {
    if (Sense != objective_sense::none && !question_.limits.claim_solutions(1))
      return solution_reply::refuse;
    ++solutions_;
    const auto cost = goal::cost(problem_, here);
    if (!cutoff_.admits(cost)) return solution_reply::go_on;
    best_ = here;
    beat(cost);
    return solution_reply::pause;
  }

  entry_decision enter(const state& here, const node& /*where*/, budget /*spent*/) const {
    return {.descend = cutoff_.admits(goal::bound(problem_, here))};
  }

  bool prunes_rest(const state& parent, const move_t<P>& move, const node& /*where*/,
                   std::size_t /*index*/) const {
    return !cutoff_.admits(goal::bound_from(problem_, parent, move));
  }

  bool left_out(const state& beyond, const node& /*where*/) {
    keep_best<Sense>(left_out_, goal::bound(problem_, beyond));
    return goal::has_bound;
  }

 private:
  static constexpr std::uint64_t first_node_limit = 128;
  static constexpr std::uint64_t growth = 4;  ///< the limit grows by one part in this many

  void beat(const typename goal::cost_type& cost) {
    cutoff_.cost = cost;
    if (is_told_cost) is_under_way_ = false;
  }

  void start_try() {
    walker_.clear();
    if constexpr (is_told_cost && goal::lower) {
      if (cutoff_.cost) problem_.must_be_below(std::as_const(*cutoff_.cost));
    } else if constexpr (is_told_cost) {
      if (cutoff_.cost) problem_.must_be_above(std::as_const(*cutoff_.cost));
    }
    problem_.restart(seeds_.next());
    walker_.begin({});
    left_out_.reset();
    nodes_left_ = node_limit_;
    is_under_way_ = true;
  }

  restart_question& question_;
  P problem_;
  stable_rng seeds_;
  walker<P> walker_{problem_, question_.limits};
  cutoff<typename goal::cost_type, Sense> cutoff_;
  std::uint64_t node_limit_ = first_node_limit;
  bool is_under_way_ = false;

  // Of this try.
  std::uint64_t nodes_left_ = 0;
  std::optional<typename goal::bound_type> left_out_;  ///< the best bound beyond the depth limit
  bool is_exhausted_ = false;

  // Of this slice.
  std::uint64_t solutions_ = 0;
  std::optional<state> best_;
};

template <objective_sense Sense>
inline constexpr member_set restart_members =
    Sense == objective_sense::none
        ? member_set{member::undo, member::restart}
        : member_set{
              member::undo, member::restart,
              Sense == objective_sense::minimize ? member::must_be_below : member::must_be_above};

template <objective_sense Sense, restartable P>
optimum<P> search_with_restarts(const P& p, std::uint64_t seed, double gap, const options& settings,
                                const aim<P>& target) {
  if constexpr (has_own_search<P>) {
    if (allows_own_search(settings)) return search_own_way<Sense>(p, settings, target, seed, gap);
  }
  restart_question<P, Sense> asked{p, seed, gap, settings, target};
  typename restart_question<P, Sense>::worker_type callers_worker{asked};
  return asked.finish_with_bound(run_search(asked, callers_worker));
}

template <objective_sense Sense, offered_problem P>
optimum<P> run_restarts(const P& p, std::uint64_t seed, double gap, const options& settings,
                        const aim<P>& target) {
  static_assert(std::copy_constructible<P>,
                "backtrack: restarts need a problem that can be copied, one for each thread.");
  constexpr member_set needs{member::restart,
                             Sense == objective_sense::none ? member::restart : member::cost};
  return if_sound<demands{restart_members<Sense>, needs, std::copy_constructible<P>}>(
      p,
      [&](auto& sound) { return search_with_restarts<Sense>(sound, seed, gap, settings, target); });
}

}  // namespace backtrack::detail
