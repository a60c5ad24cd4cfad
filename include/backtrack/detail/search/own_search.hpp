// The hook by which a problem of the library's own answers a question in a better way than the
// walker.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

/// What such a search is to do. The problem's `backtrack_search(request, limits)` makes one.
struct own_search_request {
  enum class goal { first, minimize, maximize, list };

  goal wanted = goal::first;
  std::uint64_t seed = 0;
  bool needs_paths = false;  ///< in the walker's tree
  bool is_first_thread = true;
};

/// One thread's search. Its members may throw `search_halted`.
template <std::copyable State>
class own_search {
 public:
  enum class event { node, work, solution, exhausted };

  virtual ~own_search() = default;

  /// Takes a bounded amount of work. Each solution is new, or is better than those before it.
  virtual event step() = 0;

  // After a solution.
  virtual State solution() const = 0;
  virtual path where() const = 0;

  /// For a cost that comes from elsewhere, with its solution if there is one.
  virtual void must_beat(std::int64_t cost, const State* best) = 0;

  /// A cost that no better solution beats.
  virtual std::optional<std::int64_t> bound() const = 0;
};

}  // namespace backtrack::detail
