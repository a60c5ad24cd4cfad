// What a program says about a search, as opposed to its answer.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
#include "backtrack/detail/problem/optional_members.hpp"

#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/verify/finding_set.hpp"
#include "backtrack/finding.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"
#include "backtrack/size_estimate.hpp"

namespace backtrack::detail {

/// To three digits.
inline std::string roughly(double number) {
  std::array<char, 32> text{};
  const bool whole = std::abs(number) >= 100 && std::abs(number) < 1e6;
  static_cast<void>(std::snprintf(text.data(), text.size(), whole ? "%.0f" : "%.3g", number));
  return text.data();
}

inline std::string roughly(seconds time) {
  const double s = time.count();
  if (s < 120) return roughly(s) + " s";
  if (s < 7200) return roughly(s / 60) + " min";
  if (s < 172'800) return roughly(s / 3600) + " h";
  return s < 6.3e7 ? roughly(s / 86'400) + " days" : roughly(s / 31'557'600) + " years";
}

/// "best 9, bound 6, gap 33%", as far as those are known.
inline std::string describe_costs(std::optional<double> best, std::optional<double> bound,
                                  double unit) {
  std::ostringstream text;
  text.precision(15);
  if (best) text << "best " << *best * unit;
  if (bound) text << (best ? ", " : "") << "bound " << *bound * unit;
  if (best && bound && *best != 0)
    text << ", gap " << roughly(100 * std::abs((*best - *bound) / *best)) << '%';
  return text.str();
}

/// At most 79 columns.
inline std::string progress_line(const progress& now, double cost_unit) {
  constexpr std::size_t width = 16;
  std::string line;
  if (now.fraction) {
    const auto filled = static_cast<std::size_t>(*now.fraction * width);
    line.append("[").append(filled, '#').append(width - filled, '.').append("] ");
    line.append(std::to_string(static_cast<int>(*now.fraction * 100))).append("%  ");
  }
  line.append(roughly(static_cast<double>(now.nodes)))
      .append(" nodes  ")
      .append(roughly(now.elapsed));
  if (now.best || now.bound)
    line.append("  ").append(describe_costs(now.best, now.bound, cost_unit));
  if (now.remaining) line.append(", about ").append(roughly(*now.remaining)).append(" left");
  return line.substr(0, 79);
}

inline void write_statistics(std::ostream& out, const statistics& stats) {
  out << "nodes " << stats.nodes << ", solutions " << stats.solutions << ", time "
      << roughly(stats.elapsed) << ", engine " << (stats.used == engine::simd ? "simd" : "scalar")
      << '\n';
}

/// The optional members that a search uses, ignores and doesn't find, so that a misspelt one shows.
/// Nothing if there is no more to say than that a problem has neither `undo` nor `key`.
inline std::string describe_members(member_set present, member_set sought) {
  present.bits &= ~member_set{member::cost, member::move_label, member::why_rejected}.bits;
  if ((present.bits | (sought.bits & ~member_set{member::undo, member::key}.bits)) == 0) return "";
  std::string line;
  const auto list = [&](const char* verb, unsigned members) {
    for (std::size_t i = 0; i < member_names.size(); ++i) {
      if ((members >> i & 1) != 0) line.append(std::exchange(verb, ", ")).append(member_names[i]);
    }
  };
  list("; uses ", present.bits & sought.bits);
  list("; ignores ", present.bits & ~sought.bits);
  list("; finds no ", sought.bits & ~present.bits);
  return "the search" + line.substr(1) + '\n';
}

/// What has cut a program's search short.
inline const char* cause_of(outcome why) {
  if (why == outcome::node_limit) return "the node limit";
  if (why == outcome::width_limit) return "the width of the beam";
  if (why == outcome::time_limit) return "the time limit";
  return why == outcome::memory_limit ? "the memory limit" : "a signal";
}

/// `trial` is of a short search, which may have `finished`. One that `prunes` sees fewer nodes than
/// the tree has.
inline void write_estimate(std::ostream& out, const size_estimate& size, const statistics& trial,
                           bool finished, bool prunes) {
  const double trials = finished ? 1 : size.nodes / std::max(static_cast<double>(trial.nodes), 1.0);
  out << "nodes      " << roughly(size.nodes) << " +- " << roughly(size.nodes_error) << '\n'
      << "solutions  " << roughly(size.solutions) << " +- " << roughly(size.solutions_error) << '\n'
      << "time       " << (prunes && !finished ? "at most " : "") << roughly(trial.elapsed * trials)
      << '\n';
}

inline void write_findings(std::ostream& out, const std::vector<finding>& findings) {
  if (findings.empty()) out << "no broken promise found\n";
  for (const finding& each : findings)
    out << "at " << spell(each.path) << ": " << each.message << '\n';
}

}  // namespace backtrack::detail
