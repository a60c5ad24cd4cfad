// The solution with the fewest moves.
#pragma once

#include <optional>
#include <vector>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/shortest.hpp"

namespace backtrack {

/// Of the solutions at the least depth, the first in search order. `path.size()` is its number of
/// moves. Uses `fewest_moves`, `key` and `reversible_goal`; with a key, moves may run in cycles.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> shortest(const P& p, const options& settings = {}) {
  using enum detail::member;
  return detail::if_sound<detail::demands{.uses = {fewest_moves, reversible_goal}}>(
      p, [&](auto& sound) { return detail::find_shortest(sound, settings); });
}

/// The moves along `route`. Throws std::invalid_argument if the search never gets there.
template <detail::offered_problem P>
std::vector<move_t<P>> moves(const P& p, const path& route) {
  return detail::if_sound(p, [&](auto& sound) { return detail::moves_along(sound, route); });
}

}  // namespace backtrack
