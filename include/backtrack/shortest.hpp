// The solution with the fewest moves.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/shortest.hpp"

namespace backtrack {

/// Of the solutions at the least depth, the first in search order. `path.size()` is its number of
/// moves. Uses `fewest_moves` and `key`; with a key, moves may run in cycles.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> shortest(const P& p, const options& settings = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    constexpr bool fits = detail::has_fewest_moves<P> || !detail::means_fewest_moves<P>;
    static_assert(fits,
                  "backtrack: `fewest_moves` must be `number fewest_moves(const state&) const`.");
    if constexpr (fits) return detail::deepen(p, settings);
  }
  return detail::not_compiled<result<std::optional<state_t<P>>>>();
}

/// The moves along `route`. Throws std::invalid_argument if the search never gets there.
template <detail::offered_problem P>
std::vector<move_t<P>> moves(const P& p, const path& route) {
  std::vector<move_t<P>> made;
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    detail::problem_cursor<P> cursor{p};
    cursor.restart();
    const auto keep = [&](const move_t<P>& move) { return made.push_back(move), true; };
    for (const std::size_t index : route) {
      if (detail::is_final(p, cursor.state()) ||
          !detail::with_move(p, cursor.state(), index, keep) || !cursor.descend(index))
        throw std::invalid_argument{"backtrack: the path leads to no node"};
    }
  }
  return made;
}

}  // namespace backtrack
