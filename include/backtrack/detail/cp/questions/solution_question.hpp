// `first`, `minimize`, `maximize`, a short `count` and `conflict` on a model, on the usual runner.
#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>

#include "backtrack/detail/cp/questions/turn_helper.hpp"
#include "backtrack/detail/cp/searches/solution_pool.hpp"
#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

using search_maker = std::function<cp::detail::scheduler(cp::detail::solution_pool&)>;

/// Where any answer will do, each thread has its own searches, and they share the best solution,
/// the bound, the relaxation and short clauses. Otherwise further threads are `turn_helper`s.
template <library_problem P, objective_sense Sense>
class solution_question final : public improving_question<P, Sense> {
  using hooks = library_hooks<P>;
  using event = cp::detail::search::event;
  static constexpr bool optimizes = Sense != objective_sense::none;

 public:
  class worker_type final : public worker {
   public:
    explicit worker_type(solution_question& asked)
        : question_{asked},
          pool_{hooks::written(asked.subject), hooks::cache(asked.subject), asked.limits,
                asked.next_request()},
          inbox_{asked.inboxes_.emplace_back()} {
      prepare({});
    }

    void clear() override { turns_.reset(); }

    /// The clauses come together with the cost that they were learned under.
    void prepare(const path& /*from*/) override {
      if (const auto shared = question_.current_cutoff();
          optimizes && shared.cost && cutoff_.admits(*shared.cost)) {
        cutoff_ = shared;
        const std::optional<state_t<P>>& best = question_.incumbent_.state();
        pool_.must_beat(*shared.cost, best ? hooks::solution_of(*best) : nullptr);
      }
      if constexpr (optimizes) {
        if (question_.proved_) pool_.raise_bound(pool_.asked.sign * *question_.proved_);
      }
      pool_.threads = question_.inboxes_.size();
      if (!pool_.known.relaxed.bound) pool_.known.relaxed = question_.relaxed_;
      append(pool_.from_other_threads, std::exchange(inbox_, {}));
    }

    time_slice advance(budget given) override {
      try {
        if (!turns_) turns_ = question_.make_(pool_);
      } catch (const search_halted&) {
        return {};
      }
      time_slice done =
          turns_->run(given, question_.limits, [this](event last) { return take(last); });
      done.nodes += std::exchange(pool_.nodes_elsewhere, 0);
      if (turns_->can_give_up && turns_->searches.empty()) {
        pool_.finder.reset();
        done.why = pause_reason::finished;
      }
      return done;
    }

    void publish(const path& /*from*/) override {
      question_.solutions += std::exchange(solutions_, 0);
      if (best_) question_.offer(*std::exchange(best_, std::nullopt), where_);
      if (optimizes && pool_.where) question_.note_path(pool_.known.found.back(), *pool_.where);
      if (optimizes && pool_.known.bound)
        question_.prove(
            pool_.asked.sign *
            std::min(*pool_.known.bound, pool_.known.to_beat.value_or(*pool_.known.bound)));
      if (!question_.relaxed_.bound) question_.relaxed_ = pool_.known.relaxed;
      for (cp::detail::clause_list& other : question_.inboxes_) {
        if (&other != &inbox_) append(other, pool_.for_other_threads);
      }
      question_.overridden.shared_clauses += std::exchange(pool_.for_other_threads, {}).size();
      const bool has_any = !optimizes && question_.incumbent_.where();
      question_.is_answered = question_.is_answered || has_finished_ || has_any;
      if (has_any) question_.solutions = 1;
      question_.halt_if_within_gap();
    }

   private:
    /// A thread that doesn't keep up loses some.
    static void append(cp::detail::clause_list& to, const cp::detail::clause_list& more) {
      if (to.size() < 1000) to.insert(to.end(), more.begin(), more.end());
    }

    /// Returns whether the slice goes on.
    bool take(event last) {
      const bool ends = last == event::finished;
      if (optimizes && !pool_.known.found.empty() && (ends || pool_.is_path_due()))
        pool_.find_path(ends);
      has_finished_ = ends;
      if (last != event::solution) return !has_finished_;
      where_ = pool_.find_path(!optimizes);
      if (question_.traits.counts_solutions && !question_.limits.claim_solutions(1)) return false;
      ++solutions_;
      if (pool_.asked.lists) return question_.list(pool_.known.found.back());
      best_ = hooks::state_of(pool_.known.found.back());
      if constexpr (optimizes) cutoff_.cost = pool_.known.found.back()->cost;
      return false;
    }

    solution_question& question_;
    cp::detail::solution_pool pool_;
    cp::detail::clause_list& inbox_;
    std::optional<cp::detail::scheduler> turns_;
    cutoff<typename objective<P, Sense>::cost_type, Sense> cutoff_;
    bool has_finished_ = false;

    // Of this slice.
    std::uint64_t solutions_ = 0;
    std::optional<state_t<P>> best_;
    path where_;
  };

  solution_question(const P& p, const options& chosen, const question_traits& kind,
                    const aim<P>& target, const cp::detail::solution_request& request,
                    search_maker make)
      : improving_question<P, Sense>{p, chosen, kind, target},
        request_{request},
        seeds_{request.seed},
        make_{std::move(make)} {
    request_.is_eager = this->overridden.force_threads;
  }

  std::unique_ptr<worker> make_worker() override {
    if (request_.for_helpers != nullptr)
      return std::make_unique<turn_helper>(*request_.for_helpers, *this);
    return std::make_unique<worker_type>(*this);
  }

  /// Before `run`. It makes the further threads `turn_helper`s.
  void share_turns() { request_.for_helpers = &open_turns_; }

  optimum<P> run() {
    worker_type callers_worker{*this};
    optimum<P> made = this->finish_with_bound(run_search(*this, callers_worker));
    if (made.path.empty() && is_best(located_.first))
      std::tie(made.value, made.path) = std::pair{hooks::state_of(located_.first), located_.second};
    return made;
  }

  /// For one that lists, on the calling thread. It returns false to stop.
  std::function<bool(const state_t<P>&)> consumer;

 private:
  bool is_best(const cp::detail::solution_ptr& found) const {
    const std::optional<state_t<P>>& best = this->incumbent_.state();
    return found && best && found->cost == hooks::solution_of(*best)->cost;
  }

  void note_path(const cp::detail::solution_ptr& found, const path& where) {
    if (found != located_.first && is_best(found)) located_ = {found, where};
  }

  bool list(const cp::detail::solution_ptr& found) {
    if (consumer && !consumer(hooks::state_of(found))) this->limits.halt(outcome::stopped);
    return true;
  }

  cp::detail::solution_request next_request() {
    const cp::detail::solution_request made = request_;
    request_.seed = seeds_.next();
    ++request_.thread;
    return made;
  }

  cp::detail::solution_request request_;
  std::pair<cp::detail::solution_ptr, path> located_;  ///< a path may come after its solution
  stable_rng seeds_;
  search_maker make_;
  cp::detail::relaxation relaxed_;
  std::list<cp::detail::clause_list> inboxes_;  ///< by thread
  cp::detail::turn_queue open_turns_;  ///< they claim memory, so they must not outlast the limits
};

template <objective_sense Sense, library_problem P>
optimum<P> search_own_way(const P& p, const options& settings, const aim<P>& target,
                          std::optional<std::uint64_t> seed, double gap) {
  constexpr int sign = sign_of(Sense);
  const char* const name = sign == 0 ? "first" : sign > 0 ? "minimize" : "maximize";
  const bool takes_any_answer = seed || !settings.ordered;
  // A node limit must end the turns in their order.
  const bool has_helpers = !takes_any_answer && settings.threads != 1 && !settings.node_limit;
  const question_traits traits{
      .name = seed ? "restarts" : name,
      .sharing = has_helpers || takes_any_answer ? sharing::portfolio : sharing::none,
      .most_threads = has_helpers ? turn_helper::most_threads : SIZE_MAX,
      .counts_solutions = sign != 0,
      .is_strategy = seed.has_value(),
      .gap = gap};
  const cp::detail::solution_request request{
      .sign = sign, .seed = seed.value_or(0), .needs_paths = !seed};
  solution_question<P, Sense> asked{p,      settings, traits,
                                    target, request,  cp::detail::make_solution_searches};
  if (has_helpers) asked.share_turns();
  return asked.run();
}

/// Runs searches on one thread, and keeps none of their solutions. The statistics have their
/// number.
template <library_problem P>
optimum<P> list_own_way(const P& p, const options& settings, const char* name, search_maker make,
                        std::function<bool(const state_t<P>&)> consumer = {}) {
  const aim<P> none;
  solution_question<P, objective_sense::none> asked{
      p,    settings,        {.name = name, .sharing = sharing::none},
      none, {.lists = true}, std::move(make)};
  asked.consumer = std::move(consumer);
  return asked.run();
}

template <library_problem P>
result<std::uint64_t> list_few(const P& p, const options& settings, const char* name,
                               std::function<bool(const state_t<P>&)> consumer) {
  const optimum<P> listed =
      list_own_way(p, settings, name, cp::detail::make_solution_searches, std::move(consumer));
  return {listed.stats.solutions, listed.why, listed.stats};
}

}  // namespace backtrack::detail
