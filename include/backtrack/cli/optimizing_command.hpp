// The members of `command` that print an optimum.
#pragma once

#include <functional>
#include <optional>
#include <tuple>

#include "backtrack/cli/command_base.hpp"
#include "backtrack/cli/strategies.hpp"

namespace backtrack::cli {

class optimizing_command : public command_base {
  using sense = detail::objective_sense;

 public:
  using command_base::command_base;

  /// Before `run`: adds `--strategy`, with the first as its default, and `--gap`. A program
  /// compiles only the strategies that it names.
  template <offered_strategy... Strategy>
  strategies<Strategy...> offer_strategies(Strategy... offered) {
    add_strategy_flags({name_of<Strategy>()...});
    if ((std::same_as<Strategy, restarts> || ...)) offer_seed();
    return {{offered...}};
  }

  /// Prints the cheapest solution. Cut short, it prints the best so far, or else `fallback`.
  template <detail::offered_problem P, detail::offered_function Print>
  void minimize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {},
                const aim<P>& target = {}) {
    optimize<sense::minimize>(p, depth_first{}, print, fallback, target);
  }

  /// The same for the highest cost.
  template <detail::offered_problem P, detail::offered_function Print>
  void maximize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {},
                const aim<P>& target = {}) {
    optimize<sense::maximize>(p, depth_first{}, print, fallback, target);
  }

  /// The same with the strategy that `--strategy` names. Returns false if there is no solution.
  template <detail::offered_problem P, offered_strategy... Strategy, detail::offered_function Print>
  bool minimize(const P& p, const strategies<Strategy...>& how, Print print,
                const aim<P>& target = {}) {
    return optimize_as_asked<sense::minimize>(p, how, print, target);
  }

  template <detail::offered_problem P, offered_strategy... Strategy, detail::offered_function Print>
  bool maximize(const P& p, const strategies<Strategy...>& how, Print print,
                const aim<P>& target = {}) {
    return optimize_as_asked<sense::maximize>(p, how, print, target);
  }

 private:
  template <sense Sense, detail::offered_problem P, offered_strategy... Strategy,
            detail::offered_function Print>
  bool optimize_as_asked(const P& p, const strategies<Strategy...>& how, const Print& print,
                         const aim<P>& target) {
    std::size_t number = 0;
    const auto if_asked = [&](const auto& one) {
      return number++ != wanted().strategy || optimize<Sense>(p, one, print, {}, target);
    };
    return std::apply([&](const auto&... each) { return (if_asked(each) && ...); }, how.offered);
  }

  template <sense Sense, detail::offered_problem P, offered_strategy Strategy,
            detail::offered_function Print>
  bool optimize(const P& p, const Strategy& how, const Print& print,
                const std::optional<state_t<P>>& fallback, const aim<P>& target) {
    if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
      refuse_other_questions("finds an optimum");
      expect_members(detail::optional_members<P>(), members_sought<Sense, Strategy>());
      aim<P> watched{target.better_than};
      if (draw(p, print, Sense == sense::minimize ? traced::minimize : traced::maximize,
               std::same_as<Strategy, depth_first> ? nullptr : "another strategy", target) ||
          examine(p, once,
                  [&](const options& trial) { return search<Sense>(p, how, trial, watched); }))
        return true;
      watched.on_better =
          wanted().improvements ? printing_improvements(p, target) : target.on_better;
      const optimum<P> best = search<Sense>(p, how, settings(), watched);
      if (best.value) print_solution(p, print, *best.value, best.path);
      const bool falls_back = !best.value && !best.complete() && fallback;
      if (falls_back) print(out(), *fallback);
      std::optional<detail::cost_t<P>> cost;
      if (best.value) cost = p.cost(*best.value);
      conclude_optimum(best.why, best.stats, best.value || falls_back, detail::as_double(cost),
                       detail::as_double(best.bound));
      return best.value.has_value();
    } else {
      return false;
    }
  }

  template <sense Sense, problem P>
  optimum<P> search(const P& p, depth_first /*how*/, const options& chosen,
                    const aim<P>& target) const {
    if (wanted().gap) throw usage_error{"--gap needs another --strategy than depth-first"};
    return {detail::answer(detail::optimum_question<P, Sense>{p, chosen, target})};
  }

  template <sense Sense, problem P, detail::strategy Strategy>
  optimum<P> search(const P& p, Strategy how, const options& chosen, const aim<P>& target) const {
    if (needs_fixed_tree())
      throw usage_error{"--checkpoint and --shard need --strategy depth-first"};
    if constexpr (std::same_as<Strategy, restarts>) {
      if (wanted().gap) throw usage_error{"--gap needs another --strategy than restarts"};
      how.seed = wanted().seed.value_or(how.seed);
    } else {
      how.gap = wanted().gap.value_or(how.gap);
    }
    return detail::strategy_traits<Strategy>::template optimize<Sense>(p, how, chosen, target);
  }

  template <sense Sense, offered_strategy Strategy>
  static detail::member_names members_sought() {
    constexpr bool lower = Sense == sense::minimize;
    detail::member_names names{lower ? "lower_bound" : "upper_bound",
                               lower ? "lower_bound_from" : "upper_bound_from"};
    if constexpr (std::same_as<Strategy, depth_first>) {
      names.emplace_back("undo");
    } else if constexpr (std::same_as<Strategy, restarts>) {
      names.insert(names.end(), {"undo", "restart", lower ? "must_be_below" : "must_be_above"});
    } else {
      names.insert(names.end(), {"dominance_key", "dominates"});
      if (detail::strategy_traits<Strategy>::takes_guide) names.emplace_back("guide");
    }
    return names;
  }

  template <problem P>
  std::function<void(const state_t<P>&)> printing_improvements(const P& p, const aim<P>& target) {
    return [&](const state_t<P>& better) {
      print_improvement(detail::as_double(std::optional{p.cost(better)}));
      if (target.on_better) target.on_better(better);
    };
  }
};

}  // namespace backtrack::cli
