// From a path back to its state.
#pragma once

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/path.hpp"

namespace backtrack {

/// The state at `route`. Throws std::invalid_argument if the search never gets there.
template <detail::offered_problem P>
state_t<P> replay(const P& p, const path& route) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    return detail::state_at_path(p, route);
  } else {
    return detail::not_compiled<state_t<P>>();
  }
}

}  // namespace backtrack
