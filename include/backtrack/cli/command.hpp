// Asks a problem whatever the command line asks for, and prints the answer.
#pragma once

#include <algorithm>
#include <cerrno>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/cli/program.hpp"
#include "backtrack/detail/cli/reports.hpp"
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
  template <detail::offered_problem P, std::destructible Print>
  std::optional<std::uint64_t> solve(const P& p, Print print, const style& how = {}) {
    if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
      if (only_counts(how.usual)) {
        count(p);
      } else if (!look(p, print, [&](const options& trial) { return rehearse(p, trial, how); })) {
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
  template <detail::offered_problem P, std::destructible Print>
  void minimize(const P& p, Print print, const std::optional<state_t<P>>& fallback = {}) {
    if constexpr (detail::sound<decltype(detail::diagnose<P, true>())>) {
      optimize(p, print, fallback,
               [&](const options& chosen) { return backtrack::minimize(p, chosen); });
    }
  }

  /// The same for the highest cost.
  template <detail::offered_problem P, std::destructible Print>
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
      if (found.value) tell_place(found.path);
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

  template <problem P, std::destructible Weight, std::invocable<options> Search>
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
    if (best.value) tell_place(best.path);
    conclude(
        best.why, best.stats,
        shown ? "this is the best so far, and is not proved optimal" : "no solution is known yet");
  }

  /// Does what `--tree`, `--verify` or `--estimate` asks for, and says whether any was given.
  template <problem P, std::destructible Print, std::invocable<options> Search>
  bool look(const P& p, const Print& print, Search search) {
    if (!draws_tree()) return examine(p, once, search);
    write_tree(trace_tree(p, print, wanted().tree_nodes.value_or(default_tree_nodes)));
    return true;
  }

  template <problem P, std::destructible Weight, std::invocable<options> Search>
  bool examine(const P& p, const Weight& weight, Search search) {
    if (wanted().verify) {
      const std::vector<finding> findings = backtrack::verify(p);
      detail::write_findings(out(), findings);
      if (!findings.empty()) set_status(1);
    }
    if (wanted().estimate) {
      const detail::controls no_limits;
      detail::problem_scout<P> guide{p, no_limits};
      const size_estimate size =
          probe(guide, [&] { return static_cast<double>(weight(guide.state())); });
      options trial = settings();
      trial.time_limit = detail::seconds{0.25};
      trial.node_limit.reset();
      trial.on_progress = nullptr;
      const auto tried = search(trial);
      const bool timed_out = tried.why == outcome::time_limit;
      if (!timed_out) conclude(tried.why, tried.stats, "there is no estimate");
      detail::write_estimate(out(), size, tried.stats, !timed_out,
                             detail::has_key<P> || detail::has_cost<P>);
    }
    return only_looks();
  }

  /// Goes through the tree as `show` would, which has the lanes only for a list.
  template <problem P>
  result<big_count> rehearse(const P& p, options trial, const style& how) const {
    if (asked(how.usual) != question::list) trial.engine = engine::scalar;
    return backtrack::count(p, trial);
  }

  /// Makes ten times as many probes until they take a noticeable time.
  size_estimate probe(detail::scout& guide, const std::function<double()>& worth) const {
    for (std::size_t probes = 10;; probes *= 10) {
      const auto start = detail::clock::now();
      const size_estimate size =
          detail::probe_tree(guide, probes, wanted().seed.value_or(0), worth);
      if (probes == 10'000 || detail::clock::now() - start > detail::seconds{0.1}) return size;
    }
  }

  void write_tree(const search_tree& tree) {
    std::ofstream file{wanted().tree, std::ios::binary};
    (wanted().wants_a_page() ? write_html : write_dot)(file, tree, title());
    file.close();
    if (!file)
      throw std::system_error{errno, std::generic_category(), "can't write " + wanted().tree};
    const bool cut = std::ranges::any_of(tree.nodes, &search_tree::node::cut_off);
    screen().err() << "wrote " << (cut ? "the top " : "all ") << tree.nodes.size() << " nodes to "
                   << wanted().tree << '\n';
  }

  /// The answers of shards are merged by their paths.
  void tell_place(const path& where) {
    if (wanted().settings.shard.of > 1) screen().err() << "path " << detail::spell(where) << '\n';
  }
};

}  // namespace backtrack::cli
