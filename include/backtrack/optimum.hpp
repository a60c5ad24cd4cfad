// What `minimize` and `maximize` return.
#pragma once

#include <optional>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

template <detail::offered_problem P>
struct optimum : result<std::optional<state_t<P>>> {
  /// A cost that no solution beats. Once the search is complete it is the value's, or empty with no
  /// value. Before that it is empty only if the problem has no bound that converts to a cost.
  std::optional<detail::cost_t<P>> bound{};
};

}  // namespace backtrack
