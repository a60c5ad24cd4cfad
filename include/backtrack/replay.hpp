// From a path back to its state.
#pragma once

#include "backtrack/detail/engines/tree_cursor.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/path.hpp"

namespace backtrack {

/// The state at `route`. Throws std::invalid_argument if the search never gets there.
template <detail::offered_problem P>
state_t<P> replay(const P& p, const path& route) {
  return detail::if_sound(p, [&](auto& sound) { return detail::state_at_path(sound, route); });
}

}  // namespace backtrack
