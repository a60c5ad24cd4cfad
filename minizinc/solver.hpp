// Answers a FlatZinc file, in the form that MiniZinc reads.
#pragma once

#include <backtrack/backtrack.hpp>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <utility>
#include "translation.hpp"
#include "watchdog.hpp"

namespace flatzinc {

/// What the flags ask for.
struct request {
  bool all = false;  ///< solutions, or improvements
  bool improvements = false;
  bool counts = false;
  std::optional<std::uint64_t> solutions;
  bool statistics = false;
  std::uint64_t seed = 0;
  backtrack::options settings;  ///< the watchdog keeps its time limit
};

class solver {
 public:
  solver(const file& whole, const request& wanted, watchdog& out)
      : file_{whole},
        wanted_{wanted},
        watchdog_{out},
        lists_{whole.wanted == goal::satisfy && wanted.solutions.value_or(wanted.all ? 2 : 1) > 1},
        ranges_{whole},
        translated_{whole, ranges_, lists_ || wanted.counts, !wanted.counts} {}

  backtrack::outcome run() {
    const std::chrono::duration<double> setup = watchdog_.elapsed();
    backtrack::options settings = wanted_.settings;
    settings.time_limit.reset();
    settings.ordered = !saves();
    settings.stop = watchdog_.hand_over();
    const backtrack::outcome why =
        wanted_.counts ? count(settings, setup.count()) : solve(settings, setup.count());
    flush();
    return why;
  }

 private:
  bool saves() const { return !wanted_.settings.checkpoint.file.empty(); }

  void flush() {
    watchdog_.print(out_.view());
    out_.str({});
  }

  backtrack::outcome solve(const backtrack::options& settings, double setup) {
    const backtrack::result<bool> ended = lists_                          ? list(settings)
                                          : file_.wanted == goal::satisfy ? find_one(settings)
                                                                          : optimize(settings);
    if (wanted_.statistics) print_statistics(ended.stats, setup);
    if (!has_solution_) {
      out_ << (ended.value ? "=====UNSATISFIABLE=====\n" : "=====UNKNOWN=====\n");
    } else if (ended.value) {
      out_ << "==========\n";
    }
    return ended.why;
  }

  /// As a statistic, which MiniZinc passes on.
  backtrack::outcome count(const backtrack::options& settings, double setup) {
    const auto counted = backtrack::count(translated_.model, settings);
    const bool is_exact = counted.complete() && ranges_.are_within(ranges_);
    out_ << "%%%mzn-stat: " << (is_exact ? "count=" : "countAtLeast=") << counted.value
         << "\n%%%mzn-stat-end\n";
    if (wanted_.statistics) print_statistics(counted.stats, setup);
    out_ << (!is_exact            ? "=====UNKNOWN=====\n"
             : counted.value == 0 ? "=====UNSATISFIABLE=====\n"
                                  : "==========\n");
    return counted.why;
  }

  // The value of their result is whether nothing is left to find.

  backtrack::result<bool> list(backtrack::options settings) {
    if (saves())
      throw std::runtime_error{
          "--checkpoint is for one solution, an optimum or --count, and not for listing"};
    settings.solution_limit = wanted_.solutions;
    const auto listed = backtrack::for_each(
        translated_.model, [this](const cp::assignment& found) { print(found); }, settings);
    return {listed.complete() && ranges_.are_within(ranges_), listed.why, listed.stats};
  }

  backtrack::result<bool> find_one(const backtrack::options& settings) {
    const auto found =
        saves() ? backtrack::first(translated_.model, settings)
                : backtrack::first(translated_.model, backtrack::restarts{wanted_.seed}, settings);
    if (found.value) print(*found.value);
    return {found.complete() && !found.value && ranges_.are_within(ranges_), found.why,
            found.stats};
  }

  backtrack::result<bool> optimize(const backtrack::options& settings) {
    backtrack::aim<cp::model> target;
    if (wanted_.all || wanted_.improvements)
      target.on_better = [this](const cp::assignment& found) { print(found); };
    const auto ask = [&](std::same_as<backtrack::restarts> auto... strategy) {
      return file_.wanted == goal::minimize
                 ? backtrack::minimize(translated_.model, strategy..., settings, target)
                 : backtrack::maximize(translated_.model, strategy..., settings, target);
    };
    const auto best = saves() ? ask() : ask(backtrack::restarts{wanted_.seed});
    if (best.value && !target.on_better) print(*best.value);
    if (best.value) objective_ = cp::model::cost(*best.value);
    const bool covers_all =
        ranges_.are_within(ranges_) || bounds{file_, objective_}.are_within(ranges_);
    if (covers_all) bound_ = best.bound;
    return {best.complete() && covers_all, best.why, best.stats};
  }

  void print(const cp::assignment& solution) {
    has_solution_ = true;
    for (const output& shown : file_.outputs) {
      const bool is_array = shown.value.what == term::kind::array;
      out_ << shown.name << " = ";
      if (!shown.dimensions.empty()) out_ << "array" << shown.dimensions.size() << "d(";
      for (const auto& [first, last] : shown.dimensions) out_ << first << ".." << last << ", ";
      out_ << (is_array ? "[" : "");
      for (const char* separator = ""; const term& each : file_.items_of(shown.value)) {
        const std::int64_t value = translated_.value_of(each, solution);
        out_ << std::exchange(separator, ", ");
        shown.is_boolean ? out_ << (value != 0 ? "true" : "false") : out_ << value;
      }
      out_ << (is_array ? "]" : "") << (shown.dimensions.empty() ? ";\n" : ");\n");
    }
    out_ << "----------\n";
    flush();
  }

  void print_statistics(const backtrack::statistics& stats, double setup) {
    const char* const line = "%%%mzn-stat: ";
    out_ << line << "initTime=" << setup << '\n'
         << line << "solveTime=" << stats.elapsed.count() << '\n'
         << line << "variables=" << file_.variables.size() << '\n'
         << line << "nodes=" << stats.nodes << '\n'
         << line << "solutions=" << stats.solutions << '\n';
    if (objective_) out_ << line << "objective=" << *objective_ << '\n';
    if (bound_) out_ << line << "objectiveBound=" << *bound_ << '\n';
    out_ << "%%%mzn-stat-end\n";
  }

  const file& file_;
  const request& wanted_;
  watchdog& watchdog_;
  std::ostringstream out_;  ///< what is not printed yet
  bool lists_;
  bounds ranges_;
  translation translated_;
  bool has_solution_ = false;
  std::optional<std::int64_t> objective_;
  std::optional<std::int64_t> bound_;
};

}  // namespace flatzinc
