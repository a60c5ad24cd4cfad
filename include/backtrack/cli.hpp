// The standard command line: it asks a problem what the flags ask for, and prints the answer.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/line_reader.hpp"
#include "backtrack/cli/strategies.hpp"
#include "backtrack/cli/style.hpp"
#include "backtrack/cli/text.hpp"
#include "backtrack/detail/cli/flag_groups.hpp"
#include "backtrack/detail/cli/listing.hpp"
#include "backtrack/detail/cli/optima.hpp"
#include "backtrack/trace.hpp"

namespace backtrack::cli {

/// The standard command line. A program has the flags of those members that it calls, which is why
/// some are templates with no need of a type. While it exists, it takes over Ctrl-C and the other
/// signals that ask a program to end.
class command {
  using flags = detail::flag_group;
  using sense = detail::objective_sense;

 public:
  command(std::string name, std::string summary) : program_{std::move(name), std::move(summary)} {}

  // A program's own flags and argument. The variables must last until `run` returns. A flag that is
  // named like a standard one takes its place.

  /// For Boost.ProgramOptions' own way: `own_options().add_options()("name", po::value(&x),
  /// "help")`.
  boost::program_options::options_description& own_options() { return program_.own_options(); }

  /// `--name` sets `value`.
  void flag(const std::string& name, bool& value, const std::string& help) {
    program_.flag(name, value, help);
  }

  /// `--name WORD` sets `value` to one of `words`.
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& words,
              const std::string& help) {
    program_.choice(name, value, words, help);
  }

  /// `--name N` sets `value`.
  void number(const std::string& name, int& value, int least, int most, const std::string& help) {
    program_.number(name, value, least, most, help);
  }

  /// The argument is a number. If it is left out, it is read from standard input.
  void number_argument(const std::string& name, int& value, int least, int most) {
    program_.number_argument(name, value, least, most, false);
  }

  /// The same, for a program that can't read standard input.
  void required_number_argument(const std::string& name, int& value, int least, int most) {
    program_.number_argument(name, value, least, most, true);
  }

  /// The argument is any text, and must be given. Several arguments are joined by spaces.
  void text_argument(const std::string& name, std::string& value) {
    program_.text_argument(name, value);
  }

  /// The argument names the file that `input` reads. None, or `-`, means standard input.
  void file_argument() { program_.file_argument(); }

  /// Refuses these standard flags, named without their dashes, although a question would take them.
  void omit_flags(const std::vector<std::string>& names) { program_.omit_flags(names); }

  /// Names the own flags, and the argument, that change only the output. A checkpoint is refused if
  /// any other differs.
  void ignore_in_checkpoints(std::vector<std::string> names) {
    program_.ignored_in_checkpoints = std::move(names);
  }

  /// As `--any-build`, for a program whose trees never change.
  void accept_any_build() { program_.wanted.settings.checkpoint.any_build = true; }

  /// Makes progress and messages show each cost times `unit`, as for a model that counts in cents.
  void show_costs_in(double unit) { program_.cost_unit = unit; }

  /// Adds `--strategy`, with the first as its default, and `--gap`. A program compiles only the
  /// strategies that it names.
  template <detail::strategy... Strategy>
  strategies<Strategy...> offer_strategies(Strategy... offered) {
    constexpr bool has_restarts = (std::same_as<Strategy, restarts> || ...);
    detail::offer_flags<flags::strategies | (has_restarts ? flags::restarts : flags::always),
                        command>();
    program_.wanted.strategies = {detail::strategy_traits<Strategy>::name...};
    return {{offered...}};
  }

  /// Parses the command line, calls `body`, reports what it throws, and returns the exit status.
  int run(int argc, const char* const* argv, const std::function<void()>& body) {
    return program_.run(argc, argv, detail::offered_flags, body);
  }

  // The questions, for use within `body`. Each ends the program if it is cut short.
  // `print(std::ostream&, state)` writes a state with its line end, and with `--tree` it also sees
  // states that are not solutions.

  /// Answers any question. Returns how many solutions it printed, unless it counted or only looked.
  template <detail::offered_problem P, detail::offered_function Print>
  std::optional<std::uint64_t> solve(const P& p, Print print, const style& how = {}) {
    return ask < flags::listing | flags::drawing | flags::long_runs,
           detail::drawing_with<P, Print>() > (p, [&](auto& sound) {
             return detail::print_solutions(program_, sound, print, how);
           });
  }

  /// The same, but where one solution is wanted it finds any, by restarts. `--first`,
  /// `--checkpoint` and `--shard` still give the first.
  template <detail::offered_problem P, detail::offered_function Print>
  std::optional<std::uint64_t> solve(const P& p, restarts tries, Print print,
                                     const style& how = {}) {
    return ask < flags::listing | flags::drawing | flags::long_runs | flags::restarts,
           detail::drawing_with<P, Print>() > (p, [&](auto& sound) {
             return detail::print_by_restarts(program_, sound, tries, print, how);
           });
  }

  /// Prints the number of solutions.
  template <detail::offered_problem P>
  void count(const P& p) {
    ask<flags::count | flags::limit | flags::long_runs>(
        p, [&](auto& sound) { detail::print_count(program_, sound); });
  }

  /// Prints the total of `weight`, as the number of solutions.
  template <detail::offered_problem P, std::copy_constructible Weight>
  void sum(const P& p, Weight weight) {
    ask<flags::count | flags::long_runs>(
        p, [&](auto& sound) { detail::print_sum(program_, sound, weight); });
  }

  /// Prints a line for each group that occurs: the group, and its number of solutions.
  template <detail::offered_problem P, detail::offered_function Group>
  void count_by(const P& p, Group group) {
    const auto write = [](std::ostream& to, const auto& groups) {
      for (const auto& [name, solutions] : groups) to << name << ' ' << solutions << '\n';
    };
    ask<flags::count | flags::long_runs>(p, [&](auto& sound) {
      const auto search = [&](const options& chosen) {
        return backtrack::count_by(sound, group, chosen);
      };
      detail::print_table(program_, sound, {detail::member::undo}, search, write);
    });
  }

  /// The same for each depth from 0 up to the deepest solution.
  template <detail::offered_problem P>
  void count_by_depth(const P& p) {
    const auto write = [](std::ostream& to, const std::vector<big_count>& counts) {
      for (std::size_t depth = 0; depth < counts.size(); ++depth)
        to << depth << ' ' << counts[depth] << '\n';
    };
    ask<flags::count | flags::long_runs>(p, [&](auto& sound) {
      const auto search = [&](const options& chosen) {
        return backtrack::count_by_depth(sound, chosen);
      };
      detail::print_table(program_, sound, {detail::member::undo, detail::member::key}, search,
                          write);
    });
  }

  /// Prints the cheapest solution. Cut short, it prints the best so far, or else `fallback`.
  template <detail::offered_problem P, detail::offered_function Print>
  void minimize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {},
                const aim<P>& target = {}) {
    optimize<sense::minimize>(p, strategies<depth_first>{}, print, fallback, target);
  }

  /// The same for the highest cost.
  template <detail::offered_problem P, detail::offered_function Print>
  void maximize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {},
                const aim<P>& target = {}) {
    optimize<sense::maximize>(p, strategies<depth_first>{}, print, fallback, target);
  }

  /// The same with the strategy that `--strategy` names. Returns false if there is no solution.
  template <detail::offered_problem P, detail::strategy... Strategy, detail::offered_function Print>
  bool minimize(const P& p, const strategies<Strategy...>& how, Print print,
                const aim<P>& target = {}) {
    return optimize<sense::minimize>(p, how, print, {}, target);
  }

  template <detail::offered_problem P, detail::strategy... Strategy, detail::offered_function Print>
  bool maximize(const P& p, const strategies<Strategy...>& how, Print print,
                const aim<P>& target = {}) {
    return optimize<sense::maximize>(p, how, print, {}, target);
  }

  /// Prints the solution with the fewest moves. Returns false if there is none.
  template <detail::offered_problem P, detail::offered_function Print>
  bool shortest(const P& p, Print print) {
    return ask<flags::drawing, detail::drawing_with<P, Print>()>(
        p, [&](auto& sound) { return detail::print_shortest(program_, sound, print); });
  }

  // Input and output.

  line_reader& input() { return program_.input.lines(); }

  /// Calls `solve` on each problem that `read` returns as an optional, until that is empty.
  template <std::invocable Read,
            std::invocable<typename std::invoke_result_t<Read>::value_type&> Solve>
  void for_each_problem(Read read, Solve solve) {
    const bool single =
        !program_.wanted.settings.checkpoint.file.empty() || !program_.wanted.tree.empty();
    bool any = false;
    while (auto next = read()) {
      any = true;
      program_.input.end_problem();
      if (single && read())
        throw usage_error{
            "--checkpoint and --tree take an input with one problem, and this has several"};
      solve(*next);
      if (single) break;
    }
    if (!any) warn("there is no problem in " + program_.input.description());
  }

  /// Where answers go.
  std::ostream& out() { return program_.screen.out(); }
  void warn(const std::string& message) { program_.tell("warning: " + message); }

  /// Makes this process print nothing, as all ranks but one should.
  void mute() { program_.screen.mute(); }

  /// Adds to the checkpoint's label what else, besides the input and the flags, decides the answer.
  void label(const std::string& word) { program_.label.append(" ").append(word); }

  // What the flags ask for, to choose a model by.

  template <std::same_as<command> Self = command>
  question asked(question usual = question::list) const {
    return wanted<flags::listing, Self>().asked(usual);
  }

  /// Whether a number is all that is wanted, so that `count` or `sum` will do, on a model that
  /// couldn't print its states.
  template <std::same_as<command> Self = command>
  bool only_counts(question usual = question::list) const {
    return wanted<flags::count, Self>().only_counts(usual);
  }

  /// Whether `--limit` was given.
  template <std::same_as<command> Self = command>
  bool is_limited() const {
    return wanted<flags::limit, Self>().is_limited();
  }

  /// Whether `--tree` was given.
  bool draws_tree() const { return !program_.wanted.tree.empty(); }

  /// Whether `--tree`, `--verify` or `--estimate` was given, in place of a search.
  bool only_looks() const { return program_.wanted.only_looks(); }

  /// Whether `--checkpoint` or `--shard` was given, which need the tree of a plain search.
  bool needs_fixed_tree() const { return program_.wanted.needs_fixed_tree(); }

  // For a search that the program starts itself.

  /// The options that the flags ask for, for a search that is about to start.
  template <std::same_as<command> Self = command>
  options settings() {
    detail::offer_flags<flags::long_runs, Self>();
    return program_.settings();
  }

  /// Prints a count made with `settings()`. One that was cut short ends the program with status 3.
  template <std::same_as<command> Self = command>
  void print_count(const result<big_count>& counted) {
    detail::offer_flags<flags::count | flags::limit, Self>();
    program_.print_count(counted);
  }

  /// The same for an optimisation, whose solution has been printed. No solution beats `bound`.
  void report_optimum(outcome why, const statistics& stats, double cost, double bound) {
    program_.conclude_optimum(why, stats, true, cost, bound);
  }

  /// Shows a better cost, if `--improvements` asks for that.
  template <std::same_as<command> Self = command>
  void report_improvement(double cost) {
    if (wanted<flags::improvements, Self>().improvements) program_.print_improvement(cost);
  }

 private:
  template <unsigned Groups, std::same_as<command> Self>
  const detail::request& wanted() const {
    detail::offer_flags<Groups, Self>();
    return program_.wanted;
  }

  template <unsigned Groups, detail::demands Call = detail::demands{}, detail::offered_problem P,
            detail::offered_function Ask>
  static auto ask(const P& p, Ask answer) {
    detail::offer_flags<Groups | flags::checks, command>();
    return detail::if_sound<Call>(p, answer);
  }

  template <sense Sense, detail::offered_problem P, detail::strategy... Strategy,
            detail::offered_function Print>
  bool optimize(const P& p, const strategies<Strategy...>& how, const Print& print,
                const std::optional<state_t<P>>& fallback, const aim<P>& target) {
    constexpr bool saves = (std::same_as<Strategy, depth_first> || ...);
    constexpr unsigned groups =
        flags::improvements | flags::drawing | (saves ? flags::long_runs : flags::always);
    return ask<groups, detail::drawing_with<P, Print>(detail::needs_cost)>(p, [&](auto& sound) {
      std::size_t number = 0;
      const auto if_asked = [&](const auto& one) {
        return (sizeof...(Strategy) > 1 && number++ != program_.wanted.strategy) ||
               detail::print_optimum<Sense>(program_, sound, one, print, fallback, target);
      };
      return std::apply([&](const auto&... each) { return (if_asked(each) && ...); }, how.offered);
    });
  }

  detail::program program_;
};

/// All of `main` for a puzzle with no input of its own: `return cli::run(argc, argv, p, print);`.
/// `print(std::ostream&, state)` writes a state with its line end.
template <detail::offered_problem P, std::copy_constructible Print>
int run(int argc, const char* const* argv, const P& p, Print print) {
  command puzzle{std::filesystem::path{argc > 0 ? argv[0] : "puzzle"}.filename().string(),
                 "Lists the solutions."};
  return puzzle.run(argc, argv, [&] { puzzle.solve(p, print); });
}

}  // namespace backtrack::cli
