// Answers a FlatZinc file, in the form that MiniZinc reads.
#pragma once

#include <algorithm>
#include <backtrack/backtrack.hpp>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <iostream>
#include <memory>
#include <optional>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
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
  /// Its value is how many solutions the search has found, or just 1 for any.
  using answer = backtrack::result<backtrack::big_count>;

 public:
  solver(const file& whole, const request& wanted, watchdog& out)
      : file_{whole},
        wanted_{wanted},
        watchdog_{out},
        lists_{whole.wanted == goal::satisfy && wanted.solutions.value_or(wanted.all ? 2 : 1) > 1},
        ranges_{whole} {
    translated_ = translate(ranges_);
    // What MiniZinc makes of bounded variables may well pass 32 bits.
    const std::optional<std::size_t> open = ranges_.variable_outside();
    while (open && whole.variables[*open].is_introduced && widen()) {
    }
  }

  backtrack::outcome run() {
    const std::chrono::duration<double> setup = watchdog_.elapsed();
    backtrack::options settings = wanted_.settings;
    settings.time_limit.reset();
    settings.ordered = !saves();
    settings.stop = watchdog_.hand_over();
    const auto search = [&] { return wanted_.counts ? count(settings) : solve(settings); };
    answer ended = search();
    while (ended.complete() && ended.value == 0 && !saves() && widen()) ended = search();
    conclude(ended, setup.count());
    flush();
    return ended.why;
  }

 private:
  bool saves() const { return !wanted_.settings.checkpoint.file.empty(); }

  void flush() {
    watchdog_.print(out_.view());
    out_.str({});
  }

  std::unique_ptr<translation> translate(const bounds& ranges) const {
    return std::make_unique<translation>(file_, ranges, lists_ || wanted_.counts, !wanted_.counts,
                                         wanted_.seed);
  }

  /// Returns false if no wider ranges can be assumed, or an expression would overflow on them.
  bool widen() {
    try {
      bounds wider = ranges_;
      if (!wider.widen()) return false;
      translated_ = translate(wider);
    } catch (const input_error&) {
      return false;
    } catch (const std::invalid_argument&) {
      return false;
    }
    return ranges_.widen();
  }

  void conclude(const answer& ended, double setup) {
    const bool wants_proof =
        lists_ || wanted_.counts || file_.wanted != goal::satisfy || ended.value == 0;
    const std::optional<std::size_t> open = ranges_.variable_outside(objective_);
    const bool is_proved = ended.complete() && wants_proof && !open;
    if (open) bound_.reset();
    if (open && ended.complete() && wants_proof) explain_missing_proof(*open);
    if (wanted_.counts)  // as a statistic, which MiniZinc passes on
      out_ << "%%%mzn-stat: " << (is_proved ? "count=" : "countAtLeast=") << ended.value
           << "\n%%%mzn-stat-end\n";
    if (wanted_.statistics) print_statistics(ended.stats, setup);
    if (is_proved) {
      out_ << (ended.value == 0 ? "=====UNSATISFIABLE=====\n" : "==========\n");
    } else if (wanted_.counts || ended.value == 0) {
      out_ << "=====UNKNOWN=====\n";
    }
  }

  void explain_missing_proof(std::size_t open) const {
    const auto [first, last] = ranges_.range_of(open);
    std::cerr << "fzn-backtrack: there is no proof, since " << name_of(open)
              << " was searched only from " << first << " to " << last
              << ". Give it bounds within 2^60 of zero.\n";
  }

  /// MiniZinc gives the items of an array names of its own.
  std::string name_of(std::size_t variable) const {
    for (const output& shown : file_.outputs) {
      const std::span<const term> items = file_.items_of(shown.value);
      const auto own = std::ranges::find(items, variable_at(variable));
      if (own == items.end()) continue;
      const std::string name = '`' + std::string{shown.name} + '`';
      return shown.dimensions.empty()
                 ? name
                 : "item " + std::to_string(own - items.begin() + 1) + " of " + name;
    }
    const flatzinc::variable& declared = file_.variables[variable];
    return (declared.is_introduced ? "the subexpression or local variable `" : "`") +
           std::string{declared.name} + '`';
  }

  answer count(const backtrack::options& settings) const {
    return backtrack::count(translated_->model, settings);
  }

  answer solve(const backtrack::options& settings) {
    return lists_                          ? list(settings)
           : file_.wanted == goal::satisfy ? find_one(settings)
                                           : optimize(settings);
  }

  answer list(backtrack::options settings) {
    if (saves())
      throw std::runtime_error{
          "--checkpoint is for one solution, an optimum or --count, and not for listing"};
    settings.solution_limit = wanted_.solutions;
    const auto listed = backtrack::for_each(
        translated_->model, [this](const cp::assignment& found) { print(found); }, settings);
    return {listed.value, listed.why, listed.stats};
  }

  answer find_one(const backtrack::options& settings) {
    const cp::model& model = translated_->model;
    const auto found = saves()
                           ? backtrack::first(model, settings)
                           : backtrack::first(model, backtrack::restarts{wanted_.seed}, settings);
    if (found.value) print(*found.value);
    return {found.value ? 1 : 0, found.why, found.stats};
  }

  answer optimize(const backtrack::options& settings) {
    backtrack::aim<cp::model> target;
    if (wanted_.all || wanted_.improvements)
      target.on_better = [this](const cp::assignment& found) { print(found); };
    const auto ask = [&](std::same_as<backtrack::restarts> auto... strategy) {
      return file_.wanted == goal::minimize
                 ? backtrack::minimize(translated_->model, strategy..., settings, target)
                 : backtrack::maximize(translated_->model, strategy..., settings, target);
    };
    const auto best = saves() ? ask() : ask(backtrack::restarts{wanted_.seed});
    if (best.value && !target.on_better) print(*best.value);
    if (best.value) objective_ = cp::model::cost(*best.value);
    bound_ = best.bound;
    return {best.value || has_solution_ ? 1 : 0, best.why, best.stats};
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
        const std::int64_t value = translated_->value_of(each, solution);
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
  std::unique_ptr<translation> translated_;
  bool has_solution_ = false;
  std::optional<std::int64_t> objective_;
  std::optional<std::int64_t> bound_;
};

}  // namespace flatzinc
