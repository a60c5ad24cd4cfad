// Every change to the domains, with its cause. A store that learns keeps this in place of a trail.
#pragma once

#include <cstddef>
#include <cstdint>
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
};

/// A *time* is an index into `changes`, and means just before that one. Index 0 is not used.
struct history {
  std::vector<change> changes{1};
  std::vector<holes> all_holes{1};
  std::vector<domain> root;  ///< the domains before the first change

  // For the next change.
  cause why;
  std::uint32_t level = 0;
  std::uint32_t hole = 0;

  std::uint32_t now() const { return static_cast<std::uint32_t>(changes.size()); }

  std::size_t heap_bytes() const {
    return heap_bytes_of(changes) + heap_bytes_of(all_holes) + heap_bytes_of(root);
  }
};

}  // namespace backtrack::cp::detail
