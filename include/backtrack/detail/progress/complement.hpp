// The part of a tree that is done, as pieces.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "backtrack/detail/search/piece.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// Adds pieces for all from `from` up to `to`, apart from the nodes on the way down to `to`.
inline void add_stretch(std::vector<piece>& pieces, const path& from, const path& to) {
  if (!(from < to)) return;
  auto depth = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  if (depth < from.size()) {
    pieces.push_back({from, depth, to[depth]});
    ++depth;
  }
  for (; depth < to.size(); ++depth) {
    if (to[depth] > 0) pieces.push_back({prefix_with(to, depth, 0), depth, to[depth]});
  }
}

/// What lies before, between and after the `open` pieces, which are last first.
inline std::vector<piece> complement(const std::vector<piece>& open) {
  std::vector<piece> done;
  path from;
  for (auto work = open.rbegin(); work != open.rend(); ++work) {
    add_stretch(done, from, work->from);
    if (work->end != open_end) {
      from = prefix_with(work->from, work->depth, work->end);
    } else if (work->depth > 0) {
      from = prefix_with(work->from, work->depth - 1, work->from[work->depth - 1] + 1);
    } else {
      return done;
    }
  }
  done.push_back({from, 0, open_end});
  return done;
}

}  // namespace backtrack::detail
