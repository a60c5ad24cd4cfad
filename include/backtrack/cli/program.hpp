// What every program does around its searches: flags, input, signals, messages and exit status.
#pragma once

#include <concepts>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/cli/console.hpp"
#include "backtrack/detail/cli/interrupts.hpp"
#include "backtrack/detail/cli/members_used.hpp"
#include "backtrack/detail/cli/request.hpp"
#include "backtrack/detail/cli/source.hpp"
#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/finding.hpp"
#include "backtrack/result.hpp"
#include "backtrack/search_trace.hpp"
#include "backtrack/version.hpp"

namespace backtrack::cli {

/// The part of `command` that doesn't depend on a problem. While it exists, it takes over Ctrl-C
/// and the other signals that ask a program to end.
class program {
 public:
  BACKTRACK_COMPILED program(std::string name, std::string summary);
  BACKTRACK_COMPILED ~program();

  // A program's own flags and argument. The variables must last until `run` returns. A flag that is
  // named like a standard one takes its place.

  /// `--name` sets `value`.
  BACKTRACK_COMPILED void flag(const std::string& name, bool& value, const std::string& help);

  /// `--name WORD` sets `value` to one of `words`.
  BACKTRACK_COMPILED void choice(const std::string& name, std::string& value,
                                 const std::vector<std::string>& words, const std::string& help);

  /// `--name N` sets `value`.
  BACKTRACK_COMPILED void number(const std::string& name, int& value, int least, int most,
                                 const std::string& help);

  /// For a program that uses restarts: `--seed` then goes with any question.
  BACKTRACK_COMPILED void offer_seed();

  /// Refuses these standard flags, named without their dashes, and leaves them out of the help.
  BACKTRACK_COMPILED void omit_flags(const std::vector<std::string>& names);

  /// Names own flags, or the argument, that change only the output. A checkpoint is refused if any
  /// other differs.
  void ignore_in_checkpoints(const std::vector<std::string>& names) {
    ignored_.insert(names.begin(), names.end());
  }

  /// As `--any-build`, for a program whose trees never change.
  void accept_any_build() { wanted_.settings.checkpoint.any_build = true; }

  /// The argument is a number. If it is left out, it is read from standard input.
  BACKTRACK_COMPILED void number_argument(const std::string& name, int& value, int least, int most);

  /// The same, for a program that can't read standard input.
  void required_number_argument(const std::string& name, int& value, int least, int most) {
    number_argument(name, value, least, most);
    argument_required_ = true;
  }

  /// The argument is any text, and must be given. Several arguments are joined by spaces.
  BACKTRACK_COMPILED void text_argument(const std::string& name, std::string& value);

  /// The argument names the file that `input` reads. None, or `-`, means standard input.
  BACKTRACK_COMPILED void file_argument();

  /// Parses the command line, calls `body`, reports what it throws, and returns the exit status.
  BACKTRACK_COMPILED int run(int argc, const char* const* argv, const std::function<void()>& body);

  // For use within `body`.

  line_reader& input() { return input_.lines(); }

  /// Calls `solve` on each problem that `read` returns as an optional, until that is empty.
  template <std::invocable Read,
            std::invocable<typename std::invoke_result_t<Read>::value_type&> Solve>
  void for_each_problem(Read read, Solve solve) {
    const bool single = !wanted_.settings.checkpoint.file.empty() || draws_tree();
    bool any = false;
    while (auto next = read()) {
      any = true;
      input_.end_problem();
      if (single && read())
        throw usage_error{
            "--checkpoint and --tree take an input with one problem, and this has several"};
      solve(*next);
      if (single) break;
    }
    if (!any) warn("there is no problem in " + input_.description());
  }

  /// Where answers go.
  std::ostream& out() { return console_.out(); }

  void warn(const std::string& message) { tell("warning: " + message); }

  /// Makes this process print nothing, as all ranks but one should.
  void mute() { console_.mute(); }

  /// Adds to the checkpoint's label what else, besides the input, decides the answer.
  void label(const std::string& word) { label_.append(" ").append(word); }

  /// Makes progress and messages show each cost times `unit`, as for a model that counts in cents.
  void show_costs_in(double unit) { cost_unit_ = unit; }

  /// Whether `--limit` was given.
  bool is_limited() const { return wanted_.settings.solution_limit.has_value(); }

  /// Whether `--tree` was given.
  bool draws_tree() const { return !wanted_.tree.empty(); }

  /// Whether `--tree`, `--verify` or `--estimate` was given, in place of a search.
  bool only_looks() const { return wanted_.only_looks(); }

  /// Whether `--checkpoint` or `--shard` was given, which need the tree of a plain search.
  bool needs_fixed_tree() const {
    return !wanted_.settings.checkpoint.file.empty() || wanted_.settings.shard.of > 1;
  }

  /// The options that the flags ask for, for a search that is about to start.
  BACKTRACK_COMPILED options settings();

  /// Prints a count made with `settings()`. One that was cut short ends the program with status 3.
  BACKTRACK_COMPILED void print_count(const result<big_count>& counted);

  /// The same for an optimisation, whose solution has been printed. No solution beats `bound`.
  void report_optimum(outcome why, const statistics& stats, double cost, double bound) {
    conclude_optimum(why, stats, true, cost, bound);
  }

  /// Shows a better cost, if `--improvements` asks for that.
  void report_improvement(double cost) {
    if (wanted_.improvements) print_improvement(cost);
  }

 protected:
  const detail::request& wanted() const { return wanted_; }
  detail::console& screen() { return console_; }

  /// Reports on a search, and ends the program unless it gave an answer. `so_far` is for that case.
  BACKTRACK_COMPILED void conclude(outcome why, const statistics& stats, const std::string& so_far);

  /// The same for an optimisation, which may have `printed` a solution.
  BACKTRACK_COMPILED void conclude_optimum(outcome why, const statistics& stats, bool printed,
                                           std::optional<double> best, std::optional<double> bound);

  BACKTRACK_COMPILED void add_strategy_flags(const std::vector<std::string>& names);
  BACKTRACK_COMPILED void print_improvement(std::optional<double> cost);

  /// For a program that only `does` one thing.
  BACKTRACK_COMPILED void refuse_other_questions(const std::string& does) const;

  /// For `--stats` on the next search.
  void expect_members(detail::member_names present, detail::member_names sought) {
    members_ = {std::move(present), std::move(sought)};
  }

  /// The answers of shards are merged by their paths.
  BACKTRACK_COMPILED void print_path(const path& where);

  BACKTRACK_COMPILED void print_findings(const std::vector<finding>& findings);
  trace_options trace_options_for(traced search) const {
    return {wanted_.plain_tree ? traced::whole_tree : search,
            wanted_.tree_nodes.value_or(default_tree_nodes), cost_unit_};
  }

  BACKTRACK_COMPILED void write_tree(const search_trace& tree);

  /// Probes the tree at `cursor`, and times a short `search`. One that `prunes` sees fewer nodes.
  BACKTRACK_COMPILED void print_estimate(detail::tree_cursor& cursor,
                                         const std::function<double()>& weight_here, bool prunes,
                                         const std::function<result<bool>(const options&)>& search);

 private:
  /// Unwinds to `run` once all has been said.
  struct cut_short {};

  static constexpr const char* own_flags = "This puzzle";

  /// Returns whether there is more to do than print the help or the version.
  BACKTRACK_COMPILED bool prepare(int argc, const char* const* argv);

  /// A line on standard error.
  BACKTRACK_COMPILED void tell(const std::string& message);

  std::string name_;
  std::string summary_;
  std::string label_;
  std::map<std::string, std::string> given_;  ///< the argument and own flags, unless as by default
  std::set<std::string> ignored_;
  detail::interrupts interrupts_;
  detail::console console_;
  detail::request wanted_;
  detail::flag_table flags_;
  std::string argument_name_;
  std::function<void(const std::optional<std::string>&)> take_argument_;
  bool argument_required_ = false;
  bool joins_arguments_ = false;
  detail::input_source input_;
  detail::clock::time_point start_ = detail::clock::now();
  detail::member_use members_;
  double cost_unit_ = 1;
  int status_ = 0;
};

}  // namespace backtrack::cli

#ifndef BACKTRACK_SEPARATE_COMPILATION
#include "backtrack/cli/program.ipp"
#endif
