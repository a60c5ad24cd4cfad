// The hook by which a problem of the library's own counts without listing.
#pragma once

#include <cstddef>
#include <cstdint>
#include "backtrack/big_count.hpp"

namespace backtrack::detail {

/// What such a count is for. The problem's `backtrack_count(request, limits)` makes one.
struct own_count_request {
  std::size_t samples = 0;
  std::uint64_t seed = 0;
  bool needs_marginals = false;
  std::size_t most_work = SIZE_MAX;  ///< for a propagation, so that tests can have all cut short
};

/// It races the walker. Nothing that it does depends on the clock.
class own_count {
 public:
  enum class event { node, work, finished, gave_up };

  virtual ~own_count() = default;

  /// Takes a bounded amount of work. It may throw `search_halted`.
  virtual event step() = 0;

  /// How many nodes the walker should have visited before the next step. It rises more slowly the
  /// more this count gains on listing.
  virtual double price() const = 0;

  /// Those that it is sure of so far.
  virtual big_count solutions() const = 0;
};

}  // namespace backtrack::detail
