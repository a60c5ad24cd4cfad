// How a program prints an optimum, or the fewest moves. Each function returns false if there is
// none.
#pragma once

#include <optional>
#include "backtrack/cli/strategies.hpp"
#include "backtrack/detail/cli/looking.hpp"

namespace backtrack::detail {

template <objective_sense Sense, problem P>
optimum<P> optimize_as_asked(const request& wanted, const P& p, cli::depth_first /*how*/,
                             const options& chosen, const aim<P>& target) {
  if (wanted.gap) throw cli::usage_error{"--gap needs another --strategy than depth-first"};
  return find_best<Sense>(p, chosen, target);
}

template <objective_sense Sense, problem P, strategy Strategy>
optimum<P> optimize_as_asked(const request& wanted, const P& p, Strategy how, const options& chosen,
                             const aim<P>& target) {
  if (wanted.needs_fixed_tree())
    throw cli::usage_error{"--checkpoint and --shard need --strategy depth-first"};
  if constexpr (std::same_as<Strategy, restarts>) how.seed = wanted.seed.value_or(how.seed);
  how.gap = wanted.gap.value_or(how.gap);
  return strategy_traits<Strategy>::template optimize<Sense>(p, how, chosen, target);
}

template <objective_sense Sense, problem P, strategy Strategy, printer_for<P> Print>
bool print_optimum(program& run, const P& p, const Strategy& how, const Print& print,
                   const std::optional<state_t<P>>& fallback, const aim<P>& target) {
  run.refuse_other_questions("finds an optimum");
  run.expect_members<P>(objective<P, Sense>::bounds |
                        strategy_traits<Strategy>::template members<Sense>);
  aim<P> watched{target.better_than};
  const auto search = [&](const options& chosen) {
    return optimize_as_asked<Sense>(run.wanted, p, how, chosen, watched);
  };
  if (draw_if_asked(run, p, print,
                    Sense == objective_sense::minimize ? traced::minimize : traced::maximize,
                    std::same_as<Strategy, cli::depth_first> ? nullptr : "another strategy",
                    target.better_than) ||
      examine_if_asked(run, p, once, search))
    return true;

  watched.on_better = target.on_better;
  if (run.wanted.improvements) {
    watched.on_better = [&](const state_t<P>& better) {
      run.print_improvement(as_double(std::optional{p.cost(better)}));
      if (target.on_better) target.on_better(better);
    };
  }
  const optimum<P> best = search(run.settings());
  if (best.value) print_solution(run, p, print, *best.value, best.path);
  const bool falls_back = !best.value && !best.complete() && fallback;
  if (falls_back) print(run.screen.out(), *fallback);
  std::optional<cost_t<P>> cost;
  if (best.value) cost = p.cost(*best.value);
  run.conclude_optimum(best.why, best.stats, best.value || falls_back, as_double(cost),
                       as_double(best.bound));
  return best.value.has_value();
}

template <problem P, printer_for<P> Print>
bool print_shortest(program& run, const P& p, const Print& print) {
  run.refuse_other_questions("finds the fewest moves");
  run.expect_members<P>({member::undo, member::key, member::fewest_moves, member::reversible_goal});
  const auto search = [&](const options& chosen) { return backtrack::shortest(p, chosen); };
  if (draw_if_asked(run, p, print, traced::shortest) ||
      examine_if_asked(run, p, once, search, true))
    return true;
  const auto found = search(run.settings());
  run.conclude(found.why, found.stats, "the fewest moves are not known yet");
  if (found.value) print_solution(run, p, print, *found.value, found.path);
  return found.value.has_value();
}

}  // namespace backtrack::detail
