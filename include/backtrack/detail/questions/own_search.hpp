// A question that a problem of the library's own answers by its own search.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include "backtrack/detail/questions/improving.hpp"
#include "backtrack/detail/search/own_search.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// Whether nothing asks for the walker's tree.
inline bool allows_own_search(const options& settings) {
  return settings.checkpoint.file.empty() && settings.shard.of == 1 && !settings.depth_limit &&
         settings.engine == engine::automatic;
}

/// Whether a call on a problem, run in this way, can take the problem's own search.
template <class P, class Run = decltype(&run_search)>
concept has_own_search = is_library_problem<P> && std::same_as<Run, decltype(&run_search)>;

/// `make(request, limits)` gives each thread its search. They share only the best solution.
template <problem P, objective_sense Sense,
          std::invocable<const own_search_request&, shared_limits&> Make>
class own_search_question final : public improving_question<P, Sense> {
  using goal = objective<P, Sense>;
  static constexpr bool optimizes = Sense != objective_sense::none;

 public:
  class worker_type final : public worker {
   public:
    explicit worker_type(own_search_question& asked)
        : question_{asked}, request_{asked.next_request()} {}

    void clear() override { search_.reset(); }

    void prepare(const path& /*from*/) override {
      if (const auto shared = question_.current_cutoff();
          optimizes && shared.cost && cutoff_.admits(*shared.cost)) {
        cutoff_ = shared;
        to_beat_ = question_.incumbent_.state();
        is_behind_ = true;
      }
    }

    time_slice advance(budget given) override {
      time_slice done;
      try {
        if (!search_) search_ = question_.make_(request_, question_.limits);
        if (std::exchange(is_behind_, false))
          search_->must_beat(*cutoff_.cost,
                             to_beat_ ? &P::backtrack_solution_of(*to_beat_) : nullptr);
        for (; done.steps < given.steps && !best_ && !is_exhausted_ && !question_.limits.halted();
             ++done.steps) {
          if (done.nodes == given.nodes) return {pause_reason::needs_nodes, done.steps, done.nodes};
          done.nodes += take_step() ? 1U : 0U;
        }
      } catch (const search_halted&) {
        search_.reset();
      }
      return done;
    }

    void publish(const path& /*from*/) override {
      question_.solutions += std::exchange(solutions_, 0);
      if (best_) question_.offer(*std::exchange(best_, std::nullopt), std::move(where_));
      if (const auto bound = optimizes && search_ ? search_->bound() : std::nullopt) {
        question_.prove(cutoff_.admits(*bound) ? *bound : *cutoff_.cost);
      }
      question_.is_answered =
          question_.is_answered || is_exhausted_ || (!optimizes && question_.incumbent_.where());
      if (!optimizes && question_.incumbent_.where()) question_.solutions = 1;
    }

   private:
    /// Returns whether it has visited a node.
    bool take_step() {
      const auto last = search_->step();
      using event = decltype(last);
      is_exhausted_ = last == event::exhausted;
      if (last != event::solution) return last == event::node;
      if (request_.wanted != own_search_request::goal::first &&
          !question_.limits.claim_solutions(1))
        return false;
      ++solutions_;
      if (request_.wanted == own_search_request::goal::list) return true;
      best_ = P::backtrack_state_of(search_->solution());
      where_ = search_->where();
      if constexpr (optimizes) cutoff_.cost = goal::cost(question_.subject, *best_);
      return true;
    }

    own_search_question& question_;
    own_search_request request_;
    std::invoke_result_t<Make, const own_search_request&, shared_limits&> search_;
    cutoff<typename goal::cost_type, Sense> cutoff_;
    std::optional<state_t<P>> to_beat_;
    bool is_behind_ = false;  ///< the search doesn't know of `cutoff_` yet
    bool is_exhausted_ = false;

    // Of this slice.
    std::uint64_t solutions_ = 0;
    std::optional<state_t<P>> best_;
    path where_;
  };

  own_search_question(const P& p, const options& chosen, const question_traits& kind,
                      const aim<P>& target, own_search_request request, Make make)
      : improving_question<P, Sense>{p, chosen, kind, target},
        request_{request},
        seeds_{request.seed},
        make_{make} {}

  std::unique_ptr<worker> make_worker() override { return std::make_unique<worker_type>(*this); }

  optimum<P> run() {
    worker_type callers_worker{*this};
    return this->finish_with_bound(run_search(*this, callers_worker));
  }

 private:
  own_search_request next_request() {
    const own_search_request made = request_;
    request_.seed = seeds_.next();
    request_.is_first_thread = false;
    return made;
  }

  own_search_request request_;
  stable_rng seeds_;
  Make make_;
};

/// `first`, `minimize` or `maximize`. With a seed it stands for `restarts`.
template <objective_sense Sense, has_own_search P>
optimum<P> search_own_way(const P& p, const options& settings, const aim<P>& target,
                          std::optional<std::uint64_t> seed = {}) {
  using enum own_search_request::goal;
  constexpr auto wanted = Sense == objective_sense::none       ? first
                          : Sense == objective_sense::minimize ? minimize
                                                               : maximize;
  const char* const name = seed                 ? "restarts"
                           : wanted == first    ? "first"
                           : wanted == minimize ? "minimize"
                                                : "maximize";
  const auto make = [&](const own_search_request& request, shared_limits& limits) {
    return p.backtrack_search(request, limits);
  };
  const question_traits traits{
      .name = name,
      .sharing = seed || !settings.ordered ? sharing::portfolio : sharing::none,
      .counts_solutions = wanted != first,
      .is_strategy = seed.has_value()};
  return own_search_question<P, Sense, decltype(make)>{
      p, settings, traits, target, {wanted, seed.value_or(0), !seed}, make}
      .run();
}

/// Goes through the solutions, and keeps none. Their number is in the statistics.
template <has_own_search P, std::invocable<const own_search_request&, shared_limits&> Make>
optimum<P> list_own_way(const P& p, const options& settings, const char* name, Make make) {
  const aim<P> none;
  return own_search_question<P, objective_sense::none, Make>{
      p,
      settings,
      {.name = name, .sharing = sharing::none},
      none,
      {own_search_request::goal::list},
      make}
      .run();
}

}  // namespace backtrack::detail
