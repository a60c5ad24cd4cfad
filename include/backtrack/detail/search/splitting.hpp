// Where to split a piece in two. This is arithmetic on indices; widths are only hints.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "backtrack/detail/search/piece.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// Ends `work` before candidate `middle` of the node at `depth` on its path. Returns the rest.
inline piece split_at(piece& work, std::size_t depth, std::size_t middle) {
  piece rest{prefix_with(work.from, depth, middle), work.depth, work.end};
  work.depth = depth;
  work.end = middle;
  return rest;
}

/// Where the candidates that are left at `depth` end, or `open_end`.
inline std::size_t end_at(const position& here, std::size_t depth) {
  return std::min(here.widths[depth], depth == here.rest.depth ? here.rest.end : open_end);
}

/// Gives away the later half of the shallowest untried branches: the most work for one replay.
inline std::optional<piece> split_shallowest(position& here) {
  for (std::size_t depth = here.rest.depth; depth < here.widths.size(); ++depth) {
    const std::size_t next = here.rest.from[depth] + 1;
    const std::size_t end = end_at(here, depth);
    if (end == open_end) return split_at(here.rest, depth, next + next / 4);
    if (next < end) return split_at(here.rest, depth, next + (end - next) / 2);
  }
  return std::nullopt;
}

/// Keeps about twice the work that was done since `earlier`, and gives away all that follows.
/// Threads that always take the first piece on offer then stay together at the front of the search.
inline std::optional<piece> split_near_front(position& here, const path& earlier) {
  const path& now = here.rest.from;
  const auto passed = [&](std::size_t depth) {
    return now[depth] - (depth < earlier.size() ? earlier[depth] : 0);
  };
  std::size_t depth = here.rest.depth;
  while (depth < here.widths.size() && passed(depth) == 0) ++depth;
  if (depth >= here.widths.size()) return std::nullopt;  // it has only gone down
  const std::size_t middle = now[depth] + 2 * passed(depth);
  if (depth == here.rest.depth && middle >= end_at(here, depth)) return std::nullopt;
  return split_at(here.rest, depth, middle);
}

/// Keeps the deepest levels of a piece that nobody has started, so that the next thread need not
/// wait for a split. A long path loses an eighth at a time, which bounds the cost of all replays.
inline std::optional<piece> split_off_top(piece& work) {
  const std::size_t kept = 1 + work.from.size() / 8;
  if (work.from.size() <= work.depth + kept) return std::nullopt;
  const std::size_t depth = work.from.size() - kept - 1;
  const std::size_t next = work.from[depth] + 1;
  if (depth == work.depth && next >= work.end) return std::nullopt;
  return split_at(work, depth, next);
}

}  // namespace backtrack::detail
