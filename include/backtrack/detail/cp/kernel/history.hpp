// Every change to the domains, with its cause. A store that learns keeps this in place of a trail.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/kernel/domain.hpp"
#include "backtrack/detail/cp/kernel/trail.hpp"

namespace backtrack::cp::detail {

/// What has made a change. The search gives the numbers their meaning.
struct cause {
  std::uint32_t reason = 0;
  std::uint32_t asserted = 0;
};

/// Values that have left a bit set.
struct holes {
  integer from;
  word bits;
};

struct change {
  domain before;
  cause why;
  std::uint32_t level = 0;  ///< how many decisions have been made
  std::uint32_t hole = 0;   ///< in `history::all_holes`, if it has made any

  // The changes to one variable are a chain through `before.saved_at`. These make it a skew-binary
  // list.
  std::uint32_t jump = 0;    ///< an earlier one
  std::uint32_t length = 0;  ///< of the chain up to here
};

/// A *time* is an index into `changes`, and means just before that one. Index 0 is not used.
struct history {
  std::vector<change> changes{1};
  std::vector<holes> all_holes{1};
  /// What explanations take for granted: the domains at `root_time`. That is before the first
  /// change, unless the search is in a subproblem, whose root is level 1.
  std::vector<domain> root;
  std::uint32_t root_time = 1;
  std::uint32_t root_level = 0;

  // For the next change.
  cause why;
  std::uint32_t level = 0;
  std::uint32_t hole = 0;

  std::uint32_t now() const { return static_cast<std::uint32_t>(changes.size()); }

  /// Returns its time.
  BACKTRACK_INLINE std::uint32_t record(const domain& before) {
    const change& last = changes[before.saved_at];
    const change& further = changes[last.jump];
    const bool joins =
        last.length - further.length == further.length - changes[further.jump].length;
    changes.push_back({before, why, level, std::exchange(hole, 0),
                       joins ? further.jump : before.saved_at, last.length + 1});
    return now() - 1;
  }

  /// The earliest change in the chain from `latest` that passes a test. That one does, and so do
  /// all after any that does.
  template <std::predicate<std::uint32_t> Test>
  BACKTRACK_INLINE std::uint32_t earliest(std::uint32_t latest, Test test) const {
    for (std::uint32_t previous = 0;
         (previous = changes[latest].before.saved_at) != 0 && test(previous);) {
      const std::uint32_t jump = changes[latest].jump;
      latest = jump != 0 && test(jump) ? jump : previous;
    }
    return latest;
  }

  std::size_t heap_bytes() const {
    return heap_bytes_of(changes) + heap_bytes_of(all_holes) + heap_bytes_of(root);
  }
};

}  // namespace backtrack::cp::detail
