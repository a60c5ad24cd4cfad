// What every program does around its searches: flags, input, signals, messages and exit status.
#pragma once

#include <concepts>
#include <exception>
#include <functional>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/line_reader.hpp"
#include "backtrack/detail/cli/console.hpp"
#include "backtrack/detail/cli/interrupts.hpp"
#include "backtrack/detail/cli/reports.hpp"
#include "backtrack/detail/cli/request.hpp"
#include "backtrack/detail/cli/source.hpp"
#include "backtrack/result.hpp"
#include "backtrack/version.hpp"

namespace backtrack::cli {

/// The part of `command` that doesn't depend on a problem. While it exists, it takes over Ctrl-C
/// and the other signals that ask a program to end.
class program {
 public:
  program(std::string name, std::string summary)
      : name_{std::move(name)}, summary_{std::move(summary)} {
    std::ios::sync_with_stdio(false);
    detail::add_standard_flags(flags_, wanted_);
  }

  // A program's own flags and argument. The variables must last until `run` returns. A flag that is
  // named like a standard one takes its place.

  /// `--name` sets `value`.
  void flag(const std::string& name, bool& value, const std::string& help) {
    flags_.add(own_flags, name, "", help, [&value](const std::string&) { value = true; });
  }

  /// `--name WORD` sets `value` to one of `words`.
  void choice(const std::string& name, std::string& value, const std::vector<std::string>& words,
              const std::string& help) {
    flags_.add(own_flags, name, "NAME", detail::alternatives(words) + ": " + help,
               [=, &value](const std::string& word) {
                 value = words[detail::one_of("--" + name, word, words)];
               });
  }

  /// `--name N` sets `value`.
  void number(const std::string& name, int& value, int least, int most, const std::string& help) {
    flags_.add(own_flags, name, "N", help, [=, &value](const std::string& word) {
      value = detail::whole_number("--" + name, word, least, most);
    });
  }

  /// Refuses these standard flags, which are named without their dashes, and leaves them out of the
  /// help.
  void omit_flags(const std::vector<std::string>& names) {
    for (const std::string& name : names) flags_.omit(name);
  }

  /// The argument is a number. If it is left out, it is read from standard input.
  void number_argument(const std::string& name, int& value, int least, int most) {
    argument_name_ = name;
    take_argument_ = [=, this, &value](const std::optional<std::string>& word) {
      value = word ? detail::whole_number(name, *word, least, most)
                   : detail::read_number(name, least, most);
      label(name + "=" + std::to_string(value));
    };
  }

  /// The same, for a program that can't read standard input.
  void required_number_argument(const std::string& name, int& value, int least, int most) {
    number_argument(name, value, least, most);
    argument_required_ = true;
  }

  /// The argument names the file that `input` reads. None, or `-`, means standard input.
  void file_argument() {
    argument_name_ = "FILE";
    take_argument_ = [this](const std::optional<std::string>& word) {
      if (word) input_.open(*word);
    };
  }

  /// Parses the command line, calls `body`, reports what it throws, and returns the exit status.
  int run(int argc, const char* const* argv, const std::function<void()>& body) {
    try {
      if (prepare(argc, argv)) body();
      console_.flush();
      return status_;
    } catch (const cut_short&) {
      return std::cout.flush() ? 3 : fail(1, "can't write to standard output");
    } catch (const usage_error& error) {
      return fail(2, error.what() + ("\nTry '" + name_ + " --help'."));
    } catch (const std::invalid_argument& error) {
      return fail(2, error.what());
    } catch (const input_error& error) {
      return fail(1, (input_.name().empty() ? "" : input_.name() + ": ") + error.what());
    } catch (const std::ios::failure& error) {
      return fail(1, "can't read " + (input_.name().empty() ? "the input" : input_.name()) + ": " +
                         error.code().message());
    } catch (const std::exception& error) {
      return fail(1, error.what());
    }
  }

  // For use within `body`.

  line_reader& input() { return input_.lines(); }

  /// Calls `solve` on each problem that `read` returns as an optional, until that is empty.
  template <std::invocable Read,
            std::invocable<typename std::invoke_result_t<Read>::value_type&> Solve>
  void for_each_problem(Read read, Solve solve) {
    const bool single = !wanted_.settings.checkpoint.file.empty() || !wanted_.tree.empty();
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
    if (!any)
      warn("there is no problem in " + (input_.name().empty() ? "the input" : input_.name()));
  }

  /// Where answers go.
  std::ostream& out() { return console_.out(); }

  void warn(const std::string& message) {
    console_.err() << name_ + ": warning: " + message + '\n';
  }

  /// Makes this process print nothing, as all ranks but one should.
  void mute() { console_.mute(); }

  /// Adds to the checkpoint's label what else, besides the input, decides the answer.
  void label(const std::string& word) { label_.append(" ").append(word); }

  /// Whether `--limit` was given.
  bool is_limited() const { return wanted_.settings.solution_limit.has_value(); }

  /// Whether `--tree` was given.
  bool draws_tree() const { return !wanted_.tree.empty(); }

  /// Whether `--tree`, `--verify` or `--estimate` was given, in place of a search.
  bool only_looks() const { return wanted_.only_looks(); }

  /// The options that the flags ask for, for a search that is about to start.
  options settings() {
    options made = wanted_.settings;
    made.stop = interrupts_.token();
    if (made.time_limit) *made.time_limit -= detail::clock::now() - start_;
    if (!made.checkpoint.file.empty()) {
      interrupts_.protect();
      made.checkpoint.label = name_ + label_;
      made.checkpoint.solution_limit_spans_runs = true;
      input_.identify(made.checkpoint);
    }
    if (wanted_.progress.value_or(console_.err_is_terminal())) {
      made.on_progress = [this](const progress& now) {
        if (wanted_.progress || detail::clock::now() - start_ >= detail::seconds{1})
          console_.show(now);
      };
    }
    return made;
  }

  /// Prints a count made with `settings()`. One that was cut short ends the program with status 3.
  void print_count(const result<big_count>& counted) {
    conclude(counted.why, counted.stats, "the count so far is " + counted.value.str());
    out() << counted.value << '\n';
    console_.answered();
  }

 protected:
  const detail::request& wanted() const { return wanted_; }
  detail::console& screen() { return console_; }
  std::string title() const {
    return name_ + label_ + (input_.name().empty() ? "" : " " + input_.name());
  }
  void set_status(int status) { status_ = status; }

  /// Reports on a search, and ends the program unless it gave an answer. `so_far` is for that case.
  void conclude(outcome why, const statistics& stats, const std::string& so_far) {
    if (wanted_.stats) detail::write_statistics(console_.err(), stats);
    if (why == outcome::complete || why == outcome::solution_limit) return;
    console_.err() << name_ + ": cut short by " + detail::cause_of(why) + "; " + so_far + '\n';
    if (const std::string file = wanted_.settings.checkpoint.file; !file.empty()) {
      console_.err() << name_ + ": to resume, run the same command again, with --checkpoint " +
                            file + '\n';
    }
    throw cut_short{};
  }

 private:
  /// Unwinds to `run` once all has been said.
  struct cut_short {};

  static constexpr const char* own_flags = "This puzzle";

  /// Returns whether there is more to do than print the help or the version.
  bool prepare(int argc, const char* const* argv) {
    const std::vector<std::string> arguments = flags_.parse(argc, argv);
    if (wanted_.help) {
      write_help();
      return false;
    }
    if (wanted_.version) {
      out() << name_ << " (Backtrack) " << version << '\n';
      return false;
    }
    if (arguments.size() > (take_argument_ ? 1U : 0U))
      throw usage_error{"unexpected argument " + quote(arguments.back())};
    if (argument_required_ && arguments.empty()) throw usage_error{argument_name_ + " is missing"};
    wanted_.check();
    if (take_argument_)
      take_argument_(arguments.empty() ? std::nullopt : std::optional{arguments.front()});
    return true;
  }

  void write_help() {
    out() << "Usage: " << name_;
    if (take_argument_)
      out() << ' ' << (argument_required_ ? argument_name_ : '[' + argument_name_ + ']');
    out() << " [flags]\n" << summary_ << '\n';
    flags_.write_help(out(), own_flags);
    out() << "\nExit status: 0 answered, 1 bad input or failed reading or writing, 2 bad usage, "
             "3 cut short.\n";
  }

  int fail(int status, const std::string& message) {
    console_.err() << name_ + ": " + message + '\n';
    return status;
  }

  std::string name_;
  std::string summary_;
  std::string label_;
  detail::interrupts interrupts_;
  detail::console console_;
  detail::request wanted_;
  detail::flag_table flags_;
  std::string argument_name_;
  std::function<void(const std::optional<std::string>&)> take_argument_;
  bool argument_required_ = false;
  detail::input_source input_;
  detail::clock::time_point start_ = detail::clock::now();
  int status_ = 0;
};

}  // namespace backtrack::cli
