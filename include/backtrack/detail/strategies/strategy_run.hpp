// The question of the strategies that keep whole states: how a state is expanded, and when the
// search is over.
#pragma once

#include <atomic>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/improving.hpp"
#include "backtrack/detail/search/limited_memory.hpp"

namespace backtrack::detail {

/// Each strategy's header gives its `name`, the `members<Sense>` that it uses, and
/// `optimize<Sense>(p, strategy, options, aim)`.
template <class Strategy>
struct strategy_traits;

template <class Strategy>
concept strategy = requires { strategy_traits<Strategy>::name; };

/// What one thread has met while it expanded some states.
template <problem P, objective_sense Sense>
struct expansion_totals {
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
  std::optional<typename objective<P, Sense>::bound_type>
      left_out{};  ///< the best, beyond the depth limit

  void take_over(expansion_totals& other) {
    nodes += std::exchange(other.nodes, 0);
    solutions += std::exchange(other.solutions, 0);
    if (other.left_out) keep_best<Sense>(left_out, *std::exchange(other.left_out, std::nullopt));
  }
};

/// Only `expand` and `visit` may run on other threads than the caller's.
template <problem P, objective_sense Sense>
class strategy_run final : public improving_question<P, Sense> {
  using state = state_t<P>;
  using goal = objective<P, Sense>;
  using bound_type = typename goal::bound_type;
  using totals = expansion_totals<P, Sense>;

 public:
  strategy_run(const P& p, const options& chosen, const char* name, const aim<P>& target,
               double gap)
      : improving_question<P, Sense>{
            p,
            chosen,
            {.name = name, .sharing = sharing::none, .is_strategy = true, .gap = gap},
            target} {}

  using question::limits;
  using question::settings;
  using question_for<P, Sense>::subject;
  using improving_question<P, Sense>::current_cutoff;

  limited_memory memory{limits};
  std::uint64_t nodes = 0;  ///< in this slice

  /// Visits the root, and calls `on_open(root, bound)` if the search goes below it.
  template <std::invocable<state&, const bound_type&> OnOpen>
  void visit_root(OnOpen on_open) {
    state root = root_of(subject, limits);
    totals met;
    left_out_.reset();
    visit(
        root, 0, current_cutoff(), met, [&](const auto& /*cost*/) { improve(root, {}); },
        [&](const bound_type& bound) { on_open(root, bound); });
    add(met);
  }

  /// Visits the children of `parent`, from candidate `next`, at which `list` stands. Calls
  /// `on_solution(child, cost, index)` for each that `limit` admits, and then
  /// `on_open(child, bound, index)` if the search goes below it. That may move it, and returns
  /// false for a pause. Returns whether all candidates are done.
  template <std::invocable<state&, const cost_t<P>&, std::size_t> OnSolution,
            std::predicate<state&, const bound_type&, std::size_t> OnOpen>
  bool expand(const state& parent, std::size_t depth, candidate_list<P>& list, std::size_t& next,
              const cutoff<cost_t<P>, Sense>& limit, totals& met, OnSolution on_solution,
              OnOpen on_open) {
    const P& p = subject;
    bool has_room = true;
    std::size_t index = next;
    for (auto at = list.load(); list.has_move(at); list.advance(at), ++index) {
      if (!has_room) {
        list.save(at);
        next = index;
        return false;
      }
      const move_t<P> move = list.move(at);
      if (limits.halted() || !limit.admits(goal::bound_from(p, parent, move))) break;
      if (!p.feasible(parent, move)) continue;
      if (state child = parent; try_apply(p, child, move, limits)) {
        visit(
            child, depth + 1, limit, met,
            [&](const cost_t<P>& cost) { on_solution(child, cost, index); },
            [&](const bound_type& bound) { has_room = on_open(child, bound, index); });
      }
    }
    return true;
  }

  /// Takes in what a thread has met.
  void add(totals& met) {
    nodes += std::exchange(met.nodes, 0);
    this->solutions += std::exchange(met.solutions, 0);
    if (met.left_out) keep_best<Sense>(left_out_, *std::exchange(met.left_out, std::nullopt));
  }

  /// Keeps `solution` if it is better than all before it.
  void improve(const state& solution, path where) {
    if (current_cutoff().admits(goal::cost(subject, solution)))
      this->offer(solution, std::move(where));
  }

  /// Every solution that beats the cutoff is below a node that is left out by the depth limit, or
  /// else below one with no better bound than `open`. Returns the outcome, if that ends the search.
  std::optional<outcome> conclude(const std::optional<bound_type>& open) {
    const auto matters = [&](const auto& bound) {
      return bound && current_cutoff().admits(*bound);
    };
    weakest_bound<cost_t<P>, Sense> weakest;
    weakest.include(open);
    weakest.include(left_out_);
    weakest.include(current_cutoff().cost);
    if (weakest.is_known && weakest.cost) this->prove(*weakest.cost);
    if (this->proved_ && !matters(this->proved_)) return outcome::complete;
    if (!matters(open)) return matters(left_out_) ? outcome::depth_limit : outcome::complete;
    return this->is_within_gap() ? std::optional{outcome::gap} : std::nullopt;
  }

 private:
  void start() override { this->prove(goal::bound(subject, root_of(subject, limits))); }
  std::unique_ptr<worker> make_worker() override { unreachable(); }

  template <std::invocable<const cost_t<P>&> OnSolution, std::invocable<const bound_type&> OnOpen>
  void visit(const state& here, std::size_t depth, const cutoff<cost_t<P>, Sense>& limit,
             totals& met, OnSolution on_solution, OnOpen on_open) {
    if (depth > limits.depth_limit())
      return keep_best<Sense>(met.left_out, goal::bound(subject, here));
    if (settings.node_limit && nodes_claimed_++ >= *settings.node_limit)
      return limits.halt(outcome::node_limit);
    ++met.nodes;
    if (subject.is_solution(here)) {
      if (!limits.claim_solutions(1)) return limits.halt(outcome::solution_limit);
      ++met.solutions;
      if (const cost_t<P> cost = goal::cost(subject, here); limit.admits(cost)) on_solution(cost);
      if constexpr (!extends_solutions<P>) return;
    }
    if (const bound_type bound = goal::bound(subject, here); limit.admits(bound)) on_open(bound);
  }

  std::optional<bound_type> left_out_;
  /// A beam's threads are not the runner's, and take their nodes one by one.
  alignas(64) std::atomic<std::uint64_t> nodes_claimed_{0};
};

/// Takes the steps of a `Search`, each of which gives the outcome if it is the last.
template <problem P, objective_sense Sense, std::destructible Search, strategy Strategy>
class strategy_worker final : public worker {
 public:
  strategy_worker(strategy_run<P, Sense>& asked, const Strategy& how)
      : question_{asked}, how_{how} {}

  void clear() override { search_.reset(); }
  void publish(const path& /*from*/) override {}

  time_slice advance(budget given) override {
    time_slice done;
    std::optional<outcome> why;
    try {
      if (!search_) search_.emplace(question_, how_);
      for (std::int64_t calls = 1; !why && done.steps < given.steps; ++calls) {
        throw_if_halted(question_.limits);
        why = search_->step();
        done.steps = calls + static_cast<std::int64_t>(question_.nodes);
      }
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the runner sees the halt
    }
    if (why == outcome::complete) done.why = pause_reason::finished;
    if (why && why != outcome::complete) question_.limits.halt(*why);
    done.nodes = std::exchange(question_.nodes, 0);
    return done;
  }

 private:
  strategy_run<P, Sense>& question_;
  const Strategy& how_;
  std::optional<Search> search_;
};

template <template <problem, objective_sense> class Search, objective_sense Sense, problem P,
          std::copyable Strategy>
optimum<P> search_by_strategy(const P& p, const Strategy& how, const options& settings,
                              const aim<P>& target) {
  strategy_run<P, Sense> asked{p, settings, strategy_traits<Strategy>::name, target, how.gap};
  strategy_worker<P, Sense, Search<P, Sense>, Strategy> alone{asked, how};
  return asked.finish_with_bound(run_search(asked, alone));
}

/// The base of the traits of a strategy that `Search` carries out. Those add `check<P,
/// Sense>(how)`.
template <template <problem, objective_sense> class Search>
struct expanding_strategy {
  template <objective_sense Sense, offered_problem P, strategy Strategy>
  static optimum<P> optimize(const P& p, const Strategy& how, const options& settings,
                             const aim<P>& target) {
    using traits = strategy_traits<Strategy>;
    constexpr member_set needs =
        has_dominance_key<P> || has_dominates<P>
            ? member_set{member::cost, member::dominance_key, member::dominates}
            : member_set{member::cost};
    return if_sound<demands{traits::template members<Sense>, needs}>(
        p, [&]<problem Sound>(const Sound& sound) {
          traits::template check<Sound, Sense>(how);
          return search_by_strategy<Search, Sense>(sound, how, settings, target);
        });
  }
};

}  // namespace backtrack::detail
