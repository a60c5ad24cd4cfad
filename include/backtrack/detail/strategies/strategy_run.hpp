// What all strategies have in common: the limits, the incumbent, the proved bound, the gap,
// progress, and how a state is expanded.
#pragma once

#include <atomic>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/aim.hpp"
#include "backtrack/detail/driver/check_options.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/questions/incumbent.hpp"
#include "backtrack/detail/search/limited_memory.hpp"
#include "backtrack/detail/search/passes.hpp"
#include "backtrack/detail/strategies/bound_as_cost.hpp"
#include "backtrack/detail/strategies/diagnosis.hpp"
#include "backtrack/optimum.hpp"

namespace backtrack::detail {

/// Each strategy's header gives its `name`, and `optimize<Sense>(p, strategy, options, aim)`.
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
class strategy_run {
  using state = state_t<P>;
  using goal = objective<P, Sense>;
  using bound_type = typename goal::bound_type;
  using totals = expansion_totals<P, Sense>;

 public:
  strategy_run(const P& p, const options& chosen, const aim<P>& target, double gap)
      : subject{p}, settings{chosen}, aim_{target}, gap_{gap}, incumbent_{target.better_than} {}

  const P& subject;
  const options& settings;
  shared_limits limits{settings};

  /// Visits the root, and calls `on_open(root, bound)` if the search goes below it.
  template <std::invocable<state&, const bound_type&> OnOpen>
  void start(OnOpen on_open) {
    state root = root_of(subject, limits);
    prove(goal::bound(subject, root));  // whatever the limits
    throw_if_halted(limits);
    totals met;
    visit(
        root, 0, current_cutoff(), met, [&](const auto& /*cost*/) { offer(root, {}); },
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

  /// Takes in what a thread has met, and reports progress if that is due.
  void add(totals& met) {
    passes_.charge(std::exchange(met.nodes, 0));
    solutions_ += std::exchange(met.solutions, 0);
    if (met.left_out) keep_best<Sense>(left_out_, *std::exchange(met.left_out, std::nullopt));
    if (!monitor_.has_watchdog() && settings.time_limit) monitor_.check_time_limit(clock::now());
    if (passes_.report_is_due()) passes_.report(current_progress());
  }

  /// Keeps `solution` if it is better than all before it.
  void offer(const state& solution, path where) {
    if (!current_cutoff().admits(goal::cost(subject, solution))) return;
    incumbent_.offer(subject, solution, std::move(where));
    if (aim_.on_better) aim_.on_better(solution);
  }

  cutoff<cost_t<P>, Sense> current_cutoff() const { return {incumbent_.cost()}; }

  /// Every solution that beats the cutoff is below a node that is left out by the depth limit, or
  /// else below one with no better bound than `open`. Returns the outcome, if that ends the search.
  std::optional<outcome> conclude(const std::optional<bound_type>& open) {
    const auto matters = [&](const auto& bound) {
      return bound && current_cutoff().admits(*bound);
    };
    weakest_bound<cost_t<P>, Sense> weakest;
    weakest.include(open);
    weakest.include(left_out_);
    weakest.include(incumbent_.cost());
    if (weakest.is_known && weakest.cost) prove(*weakest.cost);
    if (proved_ && !matters(proved_)) return outcome::complete;
    if (!matters(open)) return matters(left_out_) ? outcome::depth_limit : outcome::complete;
    return is_within_gap() ? std::optional{outcome::gap} : std::nullopt;
  }

  /// For a strategy that starts again, and will meet all that is left out once more.
  void forget_left_out() { left_out_.reset(); }

  seconds elapsed() const { return passes_.elapsed(); }

  optimum<P> finish(outcome why) {
    if (why == outcome::complete) proved_ = incumbent_.where() ? incumbent_.cost() : std::nullopt;
    if (why == outcome::complete) passes_.report_end(current_progress());
    return {{incumbent_.state(),
             why,
             {passes_.nodes(), solutions_, elapsed()},
             incumbent_.where().value_or(path{})},
            proved_};
  }

 private:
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

  template <rankable<cost_t<P>> Bound>
  void prove(const Bound& bound) {
    const std::optional<cost_t<P>> cost = bound_as_cost<cost_t<P>, Sense>(bound);
    if (cost && (!proved_ || beats<Sense>(*proved_, *cost))) proved_ = cost;
  }

  progress current_progress() const {
    return {.solutions = solutions_,
            .best = as_double(incumbent_.where() ? incumbent_.cost() : std::nullopt),
            .bound = as_double(proved_)};
  }

  bool is_within_gap() const {
    if constexpr (number<cost_t<P>>) {
      if (gap_ == 0 || !proved_ || !incumbent_.where()) return false;
      const auto cost = static_cast<long double>(*incumbent_.cost());
      return std::isfinite(cost) &&
             std::abs(cost - static_cast<long double>(*proved_)) <= gap_ * std::abs(cost);
    }
    return false;
  }

  const aim<P>& aim_;
  double gap_;
  pass_driver passes_{settings};
  stop_monitor monitor_{limits, settings};
  incumbent<P, Sense> incumbent_;
  std::optional<cost_t<P>> proved_;
  std::optional<bound_type> left_out_;
  std::uint64_t solutions_ = 0;
  alignas(64) std::atomic<std::uint64_t> nodes_claimed_{0};
};

/// The base of the traits of a strategy that expands whole states. Those add `takes_guide` and
/// `run(strategy_run&, strategy)`.
struct expanding_strategy {
  template <objective_sense Sense, offered_problem P, strategy Strategy>
  static optimum<P> optimize(const P& p, const Strategy& how, const options& settings,
                             const aim<P>& target) {
    using traits = strategy_traits<Strategy>;
    if constexpr (sound<decltype(diagnose<P, true>())>) {
      if constexpr (sound<decltype(diagnose_for_strategy<P, Sense, traits::takes_guide>())>) {
        const char* const objection = !(how.gap >= 0) ? "needs a gap of 0 or more"
                                      : how.gap > 0 && !number<cost_t<P>>
                                          ? "takes a gap only if costs are numbers"
                                          : objection_to(target.better_than);
        check_options(settings,
                      {.name = traits::name, .takes_shards = false, .objection = objection}, false);
        strategy_run<P, Sense> search{p, settings, target, how.gap};
        try {
          return search.finish(traits::run(search, how));
        } catch (const search_halted&) {
          return search.finish(search.limits.why());
        }
      }
    }
    return not_compiled<optimum<P>>();
  }
};

}  // namespace backtrack::detail
