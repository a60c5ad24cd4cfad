// `shortest`: breadth first where there is a key, and otherwise by deepening.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include "backtrack/detail/driver/check_options.hpp"
#include "backtrack/detail/questions/breadth_first.hpp"
#include "backtrack/detail/questions/deepening.hpp"

namespace backtrack::detail {

/// Any threshold that is high enough gives the same answer, so it rises fast enough for each pass
/// to outweigh those before. If this gives nothing, deepening has to go on from `threshold`.
template <has_key P>
std::optional<result<std::optional<state_t<P>>>> go_breadth_first(const P& p, pass_driver& passes,
                                                                  std::size_t& threshold) {
  std::uint64_t nodes_before = 0;
  bool uses_goal = has_reversible_goal<P>;
  for (std::size_t rise = 1;;) {
    options settings = passes.next();
    settings.on_progress = passes.progress_of_next();
    settings.threads = 1;
    breadth_first_question<P> asked{p, settings, threshold, uses_goal};
    result<std::optional<state_t<P>>> found =
        passes.run([&](const options& /*left*/) { return answer(asked); });
    if (asked.has_given_up) {
      if (std::exchange(uses_goal, false)) continue;  // then the root's end has all the memory
      threshold = 0;
      return std::nullopt;
    }
    if (!found.complete() || found.value || asked.next_threshold == open_end) return found;
    if (asked.next_threshold > asked.limits.depth_limit()) {
      threshold = open_end;
      return std::nullopt;
    }
    if (found.stats.nodes < 3 * nodes_before)
      rise = std::min(rise, open_end / 16) * (found.stats.nodes < 2 * nodes_before ? 3 : 2);
    nodes_before = found.stats.nodes;
    threshold = std::min(std::max(asked.next_threshold, std::min(threshold, open_end / 2) + rise),
                         asked.limits.depth_limit());
    if (passes.report_is_due()) passes.report({});
  }
}

template <problem P>
result<std::optional<state_t<P>>> find_shortest(const P& p, pass_driver& passes) {
  std::optional<result<std::optional<state_t<P>>>> found;
  std::size_t threshold = has_key<P> && !has_fewest_moves<P> ? open_end : 0;
  if constexpr (has_key<P>) {
    // With a good estimate deepening repeats little, and ends its last pass early.
    if constexpr (has_fewest_moves<P>) found = deepen(p, passes, threshold, /*patience=*/16);
    if (!found) found = go_breadth_first(p, passes, threshold);
  }
  if (!found) found = deepen(p, passes, threshold);
  if (found->complete()) passes.report_end({.solutions = found->stats.solutions});
  return passes.conclude(std::move(*found));
}

template <problem P>
result<std::optional<state_t<P>>> find_shortest(const P& p, const options& settings) {
  check_options(
      settings,
      {.name = "shortest", .has_lanes = depth_threshold<P>::has_lanes, .takes_shards = false},
      false);
  pass_driver passes{settings};
  return find_shortest(p, passes);
}

}  // namespace backtrack::detail
