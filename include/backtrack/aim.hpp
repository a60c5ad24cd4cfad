// The extra argument of `minimize` and `maximize`.
#pragma once

#include <functional>
#include <optional>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/problem.hpp"

namespace backtrack {

template <detail::offered_problem P>
struct aim {
  /// Only solutions with a strictly better cost count. If there is none, the answer is empty.
  std::optional<detail::cost_t<P>> better_than{};

  /// Sees each solution that is better than all before it. Runs on the calling thread.
  std::function<void(const state_t<P>&)> on_better{};
};

}  // namespace backtrack
