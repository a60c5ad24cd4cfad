// From a path back to its state.
#pragma once

#include <stdexcept>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/scout.hpp"
#include "backtrack/detail/model/diagnosis.hpp"
#include "backtrack/path.hpp"

namespace backtrack {

/// The state at `route`. Throws std::invalid_argument if the search never gets there.
template <detail::offered_problem P>
state_t<P> replay(const P& p, const path& route) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    const detail::controls no_limits;
    detail::problem_scout<P> guide{p, no_limits};
    if (!guide.go_to(route)) throw std::invalid_argument{"backtrack: the path leads to no node"};
    return guide.state();
  } else {
    return detail::not_compiled<state_t<P>>();
  }
}

}  // namespace backtrack
