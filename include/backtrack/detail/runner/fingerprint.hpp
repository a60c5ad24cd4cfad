// Tells one problem from another by the shape of its tree. Checkpoints store the result, so the
// method is part of their format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/model/dice.hpp"
#include "backtrack/detail/model/fingerprint_hash.hpp"
#include "backtrack/detail/runner/question.hpp"

namespace backtrack::detail {

/// Hashes what is seen on some fixed random ways down. Means nothing if the scout gave up.
inline fingerprint_hash fingerprint(question& asked, scout& guide) {
  constexpr int probes = 32;
  constexpr std::size_t deepest = 256;
  constexpr std::size_t widest = 256;
  constexpr std::size_t enough = 8192;  // candidates in all

  const std::size_t last_depth = std::min(deepest, asked.shared().depth_limit());
  fingerprint_hash shape;
  asked.identify(shape);
  dice random{1};
  survey view;
  std::size_t seen = 0;
  for (int probe = 0; probe < probes && seen < enough && !guide.gave_up(); ++probe) {
    guide.restart();
    for (std::size_t depth = 0; depth <= last_depth; ++depth) {
      guide.look(view, widest);
      seen += view.seen;
      shape.add(view.seen * 2 + (view.solution ? 1 : 0));
      if (view.solution) guide.appraise(shape);
      for (const std::size_t index : view.feasible) shape.add(index);
      if (view.feasible.empty() || depth == last_depth) break;
      if (!guide.descend(view.feasible[random.below(view.feasible.size())])) break;
    }
  }
  return shape;
}

}  // namespace backtrack::detail
