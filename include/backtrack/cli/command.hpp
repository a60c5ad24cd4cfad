// Asks a problem whatever the command line asks for, and prints the answer.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/cli/optimizing_command.hpp"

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
class command : public optimizing_command {
 public:
  using optimizing_command::optimizing_command;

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
      } else if (!draw(p, print, traced_for(how)) && !examine(p, once, [&](const options& trial) {
                   return trial_count(p, trial, how);
                 })) {
        return show(p, print, how);
      }
    }
    return std::nullopt;
  }

  /// The same, but where one solution is wanted it finds any, by restarts. `--first`,
  /// `--checkpoint` and `--shard` still give the first.
  template <detail::offered_problem P, detail::offered_function Print>
  std::optional<std::uint64_t> solve(const P& p, restarts tries, Print print,
                                     const style& how = {}) {
    if (asked(how.usual) != question::first || wanted().first || needs_fixed_tree() ||
        (only_looks() && !draws_tree()))
      return solve(p, print, how);
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (draw(p, print, traced::first, "restarts")) return std::nullopt;
      expect_members(detail::optional_members<P>(), {"undo", "restart"});
      const auto found =
          backtrack::first(p, restarts{wanted().seed.value_or(tries.seed)}, settings());
      conclude(found.why, found.stats, "no solution is known yet");
      if (found.value) print(out(), *found.value);
      if (!found.value && !how.none.empty()) out() << how.none << '\n';
      screen().answered();
      return found.value ? 1 : 0;
    } else {
      return std::nullopt;
    }
  }

  /// Prints the number of solutions.
  template <detail::offered_problem P>
  void count(const P& p) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      const bool ignores_key = wanted().settings.engine == engine::simd;
      expect_members(detail::optional_members<P>(), ignores_key
                                                        ? detail::member_names{"undo"}
                                                        : detail::member_names{"undo", "key"});
      total(p, once, [&](const options& chosen) { return backtrack::count(p, chosen); });
    }
  }

  /// Prints the total of `weight`, as the number of solutions.
  template <detail::offered_problem P, std::copy_constructible Weight>
  void sum(const P& p, Weight weight) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (is_limited()) throw usage_error{"--limit can't go with a model that counts by weight"};
      expect_members(detail::optional_members<P>(), {"undo"});
      total(p, weight, [&](const options& chosen) { return backtrack::sum(p, weight, chosen); });
    }
  }

  /// Prints a line for each group that occurs: the group, and its number of solutions.
  template <detail::offered_problem P, detail::offered_function Group>
  void count_by(const P& p, Group group) {
    table(
        p, {"undo"}, [&](const options& chosen) { return backtrack::count_by(p, group, chosen); },
        [this](const auto& groups) {
          for (const auto& [name, solutions] : groups) out() << name << ' ' << solutions << '\n';
        });
  }

  /// The same for each depth from 0 up to the deepest solution.
  template <detail::offered_problem P>
  void count_by_depth(const P& p) {
    table(
        p, {"undo", "key"},
        [&](const options& chosen) { return backtrack::count_by_depth(p, chosen); },
        [this](const std::vector<big_count>& counts) {
          for (std::size_t depth = 0; depth < counts.size(); ++depth)
            out() << depth << ' ' << counts[depth] << '\n';
        });
  }

  /// Prints the solution with the fewest moves. Returns false if there is none.
  template <detail::offered_problem P, detail::offered_function Print>
  bool shortest(const P& p, Print print) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      refuse_other_questions("finds the fewest moves");
      expect_members(detail::optional_members<P>(), {"undo", "key", "fewest_moves"});
      const auto search = [&](const options& chosen) { return backtrack::shortest(p, chosen); };
      if (draw(p, print, traced::shortest) || examine(p, once, search)) return true;
      const auto found = search(settings());
      conclude(found.why, found.stats, "the fewest moves are not known yet");
      if (found.value) print_solution(p, print, *found.value, found.path);
      return found.value.has_value();
    } else {
      return false;
    }
  }

 private:
  traced traced_for(const style& how) const {
    if (asked(how.usual) == question::list) return traced::whole_tree;
    return asked(how.usual) == question::first ? traced::first : traced::count;
  }

  template <problem P, detail::printer_for<P> Print>
  std::uint64_t show(const P& p, const Print& print, const style& how) {
    const bool ignores_key =
        asked(how.usual) == question::list || wanted().settings.engine == engine::simd;
    expect_members(detail::optional_members<P>(), ignores_key
                                                      ? detail::member_names{"undo"}
                                                      : detail::member_names{"undo", "key"});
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
    if (!examine(p, weight, search)) print_count(search(settings()));
  }

  template <detail::offered_problem P, std::invocable<options> Search,
            detail::offered_function Write>
  void table(const P& p, const detail::member_names& sought, Search search, Write write) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (asked(question::count) != question::count || is_limited())
        throw usage_error{"this program prints a table, and takes no --first, --limit or --sample"};
      expect_members(detail::optional_members<P>(), sought);
      if (examine(p, once, search)) return;
      const auto counted = search(settings());
      conclude(counted.why, counted.stats, "the table is not complete");
      write(counted.value);
      screen().answered();
    }
  }

  /// Goes through the tree as `show` would, which has no lanes for a sample.
  template <problem P>
  result<big_count> trial_count(const P& p, options trial, const style& how) const {
    if (asked(how.usual) == question::sample) trial.engine = engine::scalar;
    return backtrack::count(p, trial);
  }
};

}  // namespace backtrack::cli
