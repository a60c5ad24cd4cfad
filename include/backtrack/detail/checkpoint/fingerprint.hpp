// Tells one problem from another by the shape of its tree. Checkpoints store the result, so the
// method is part of their format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/detail/support/fingerprint_hash.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// Hashes what is seen on some fixed random ways down. Nothing if the search is halted first.
inline std::optional<fingerprint_hash> fingerprint(question& asked) {
  constexpr int probes = 32;
  constexpr std::size_t deepest = 256;
  constexpr std::size_t widest = 256;
  constexpr std::size_t enough = 8192;  // candidates in all

  const std::size_t last_depth = std::min(deepest, asked.limits.depth_limit());
  fingerprint_hash shape;
  asked.mergeable->identify(shape);
  if (const std::optional<std::uint64_t> own = asked.problem_identity()) shape.add_identity(*own);
  const std::unique_ptr<tree_cursor> cursor = asked.make_cursor();
  cursor->ignore_halt_briefly();
  stable_rng random{1};
  node_info info;
  std::size_t seen = 0;
  for (int probe = 0; probe < probes && seen < enough && !cursor->gave_up(); ++probe) {
    cursor->restart();
    for (std::size_t depth = 0; depth <= last_depth; ++depth) {
      cursor->look(info, widest);
      seen += info.seen;
      shape.add(info.seen * 2 + (info.solution ? 1 : 0));
      if (info.solution) cursor->hash_solution(shape);
      for (const std::size_t index : info.feasible) shape.add(index);
      if (info.feasible.empty() || depth == last_depth) break;
      if (!cursor->descend(info.feasible[random.below(info.feasible.size())])) break;
    }
  }
  return cursor->gave_up() ? std::nullopt : std::optional{shape};
}

}  // namespace backtrack::detail
