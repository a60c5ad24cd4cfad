// Asks a problem whatever the command line asks for, and prints the answer.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

#include "backtrack/backtrack.hpp"
#include "backtrack/cli/program.hpp"
#include "backtrack/tree.hpp"

namespace backtrack::cli {

/// What a program can be asked of a problem, apart from its optimum.
enum class question { list, first, count, sample };

/// How a program answers, where the flags leave it open.
struct style {
  question usual = question::list;  ///< what to ask when no flag says
  std::string none{};               ///< the line to print when there is no solution, if any
};

/// The standard command line. Its members that search are for the body given to `run`; each ends
/// the program if it is cut short. `print(std::ostream&, state)` writes a state with its line end,
/// and with `--tree` it also sees states that are not solutions.
class command : public program {
 public:
  using program::program;

  /// What the flags ask for.
  question asked(question usual = question::list) const {
    if (wanted().count) return question::count;
    if (wanted().first) return question::first;
    if (wanted().sample) return question::sample;
    return usual == question::first && is_limited() ? question::list : usual;
  }

  /// Whether a number is all that is wanted, so that `count` or `sum` will do, on a model that
  /// couldn't print its states.
  bool only_counts(question usual = question::list) const {
    return asked(usual) == question::count && !draws_tree();
  }

  /// Answers any question. Returns how many solutions it printed, unless it counted or only looked.
  template <detail::offered_problem P, detail::offered_function Print>
  std::optional<std::uint64_t> solve(const P& p, Print print, const style& how = {}) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (only_counts(how.usual)) {
        count(p);
      } else if (!look(p, print,
                       [&](const options& trial) { return trial_count(p, trial, how); })) {
        return show(p, print, how);
      }
    }
    return std::nullopt;
  }

  /// Prints the number of solutions.
  template <detail::offered_problem P>
  void count(const P& p) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      total(p, once, [&](const options& chosen) {
        result<big_count> counted = backtrack::count(p, chosen);
        // A checkpoint may come from a run with a higher limit.
        if (is_limited() && counted.value > *chosen.solution_limit)
          counted.value = *chosen.solution_limit;
        return counted;
      });
    }
  }

  /// Prints the total of `weight`, as the number of solutions.
  template <detail::offered_problem P, std::copy_constructible Weight>
  void sum(const P& p, Weight weight) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (is_limited()) throw usage_error{"--limit can't go with a model that counts by weight"};
      total(p, weight, [&](const options& chosen) { return backtrack::sum(p, weight, chosen); });
    }
  }

  /// Prints the cheapest solution. Cut short, it prints the best so far, or else `fallback`.
  template <detail::offered_problem P, detail::offered_function Print>
  void minimize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {}) {
    if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
      optimize(p, print, fallback,
               [&](const options& chosen) { return backtrack::minimize(p, chosen); });
    }
  }

  /// The same for the highest cost.
  template <detail::offered_problem P, detail::offered_function Print>
  void maximize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {}) {
    if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
      optimize(p, print, fallback,
               [&](const options& chosen) { return backtrack::maximize(p, chosen); });
    }
  }

 private:
  static constexpr auto once = [](const auto& /*state*/) { return 1; };

  template <problem P, detail::printer_for<P> Print>
  std::uint64_t show(const P& p, const Print& print, const style& how) {
    std::uint64_t printed = 0;
    const auto write = [&](const state_t<P>& solution) {
      print(out(), solution);
      screen().answered();
      ++printed;
    };
    if (asked(how.usual) == question::first) {
      const auto found = backtrack::first(p, settings());
      conclude(found.why, found.stats, "the first solution is not known yet");
      if (found.value) write(*found.value);
      if (found.value) print_path(found.path);
    } else if (wanted().sample) {
      const auto drawn =
          backtrack::sample(p, *wanted().sample, wanted().seed.value_or(0), settings());
      conclude(drawn.why, drawn.stats, "there is no sample");
      for (const state_t<P>& solution : drawn.value) write(solution);
    } else {
      if (!wanted().settings.checkpoint.file.empty())
        throw usage_error{"--checkpoint needs --count or --first"};
      const auto listed = backtrack::for_each(p, write, settings());
      conclude(listed.why, listed.stats, "the list is not complete");
    }
    const bool wants_some = wanted().sample != 0U && wanted().settings.solution_limit != 0U;
    if (printed == 0 && wants_some && !how.none.empty()) out() << how.none << '\n';
    return printed;
  }

  template <problem P, detail::offered_function Weight, std::invocable<options> Search>
  void total(const P& p, const Weight& weight, Search search) {
    if (draws_tree()) throw usage_error{"this program can't draw its tree"};
    if (!examine(p, weight, search)) print_count(search(settings()));
  }

  template <problem P, detail::printer_for<P> Print, std::invocable<options> Search>
  void optimize(const P& p, const Print& print, const std::optional<state_t<P>>& fallback,
                Search search) {
    if (asked() != question::list || is_limited()) {
      throw usage_error{
          "this program finds an optimum, and takes no --count, --first, --limit or --sample"};
    }
    if (look(p, print, search)) return;
    const auto best = search(settings());
    const auto& shown = best.value || best.complete() ? best.value : fallback;
    if (shown) print(out(), *shown);
    if (best.value) print_path(best.path);
    conclude(
        best.why, best.stats,
        shown ? "this is the best so far, and is not proved optimal" : "no solution is known yet");
  }

  /// Does what `--tree`, `--verify` or `--estimate` asks for, and says whether any was given.
  template <problem P, detail::offered_function Print, std::invocable<options> Search>
  bool look(const P& p, const Print& print, Search search) {
    if (!draws_tree()) return examine(p, once, search);
    write_tree(trace_tree(p, print, wanted().tree_nodes.value_or(default_tree_nodes)));
    return true;
  }

  template <problem P, detail::offered_function Weight, std::invocable<options> Search>
  bool examine(const P& p, const Weight& weight, Search search) {
    if (wanted().verify) print_findings(backtrack::verify(p));
    if (wanted().estimate) {
      detail::problem_cursor<P> cursor{p};
      print_estimate(
          cursor, [&] { return static_cast<double>(weight(cursor.state())); },
          detail::has_key<P> || detail::has_cost<P>,
          [&](const options& trial) {
            const auto tried = search(trial);
            return result<bool>{true, tried.why, tried.stats};
          });
    }
    return only_looks();
  }

  /// Goes through the tree as `show` would, which has the lanes only for a list.
  template <problem P>
  result<big_count> trial_count(const P& p, options trial, const style& how) const {
    if (asked(how.usual) != question::list) trial.engine = engine::scalar;
    return backtrack::count(p, trial);
  }
};

}  // namespace backtrack::cli
