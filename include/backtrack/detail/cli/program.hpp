// What every program does around its searches: flags, input, signals, messages and exit status.
// `cli::command` says what the members that it passes on mean.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "backtrack/big_count.hpp"
#include "backtrack/detail/cli/console.hpp"
#include "backtrack/detail/cli/interrupts.hpp"
#include "backtrack/detail/cli/request.hpp"
#include "backtrack/detail/cli/source.hpp"
#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/problem/optional_members.hpp"
#include "backtrack/detail/search/library_problem.hpp"
#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/finding.hpp"
#include "backtrack/result.hpp"
#include "backtrack/search_trace.hpp"

namespace boost::program_options {
class options_description;
}  // namespace boost::program_options

namespace backtrack::detail {

class flag_parser;

class program {
 public:
  BACKTRACK_COMPILED program(std::string name, std::string summary);
  BACKTRACK_COMPILED ~program();

  request wanted;
  console screen;
  input_source input;
  std::string label;
  std::vector<std::string> ignored_in_checkpoints;
  double cost_unit = 1;

  // Before `run`.
  BACKTRACK_COMPILED boost::program_options::options_description& own_options();
  BACKTRACK_COMPILED void flag(const std::string& name, bool& value, const std::string& help);
  BACKTRACK_COMPILED void choice(const std::string& name, std::string& value,
                                 const std::vector<std::string>& words, const std::string& help);
  BACKTRACK_COMPILED void number(const std::string& name, int& value, int least, int most,
                                 const std::string& help);
  BACKTRACK_COMPILED void omit_flags(const std::vector<std::string>& names);
  BACKTRACK_COMPILED void number_argument(const std::string& name, int& value, int least, int most,
                                          bool is_required);
  BACKTRACK_COMPILED void text_argument(const std::string& name, std::string& value);
  BACKTRACK_COMPILED void file_argument();

  BACKTRACK_COMPILED int run(int argc, const char* const* argv, unsigned offered_groups,
                             const std::function<void()>& body);

  /// A line on standard error.
  BACKTRACK_COMPILED void tell(const std::string& message);

  BACKTRACK_COMPILED options settings();

  /// For `--stats` on the next search. The members of a constraint model are not the user's.
  template <problem P>
  void expect_members(member_set sought) {
    if constexpr (!library_problem<P>) members_ = {members_of<P>, sought};
  }

  /// For a program that only `does` one thing.
  BACKTRACK_COMPILED void refuse_other_questions(const char* does) const;

  /// Reports on a search, and ends the program unless it gave an answer. `so_far` is for that case.
  BACKTRACK_COMPILED void conclude(outcome why, const statistics& stats, std::string_view so_far);

  /// The same for an optimisation, which may have `printed` a solution.
  BACKTRACK_COMPILED void conclude_optimum(outcome why, const statistics& stats, bool printed,
                                           std::optional<double> best, std::optional<double> bound);

  BACKTRACK_COMPILED void print_count(const result<big_count>& counted);
  BACKTRACK_COMPILED void print_improvement(std::optional<double> cost);

  /// The answers of shards are merged by their paths.
  BACKTRACK_COMPILED void print_path(const path& where);

  BACKTRACK_COMPILED void print_findings(const std::vector<finding>& findings);

  /// `in_place_of` names the search that the program would make, if that is another.
  BACKTRACK_COMPILED void write_tree(search_trace tree, const char* in_place_of);

  /// Probes the tree at `cursor`, and times a short `search`. One that `prunes` sees fewer nodes.
  BACKTRACK_COMPILED void print_estimate(tree_cursor& cursor,
                                         const std::function<double()>& weight_here, bool prunes,
                                         const std::function<result<bool>(const options&)>& search);

 private:
  /// Unwinds to `run` once all has been said.
  struct cut_short {};

  /// Returns whether there is more to do than print the help or the version.
  BACKTRACK_COMPILED bool prepare(int argc, const char* const* argv, unsigned offered_groups);

  std::string name_;
  std::string summary_;
  interrupts interrupts_;
  std::unique_ptr<flag_parser> flags_;
  std::string argument_name_;
  std::function<void(const std::optional<std::string>&)> take_argument_;
  bool argument_required_ = false;
  bool joins_arguments_ = false;
  clock::time_point start_ = clock::now();
  std::pair<member_set, member_set> members_;
  int status_ = 0;
};

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/cli/program.ipp"
#endif
