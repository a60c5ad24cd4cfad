// Tells whether a search that has gone too deep has gone round in a circle.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "backtrack/detail/problem/children.hpp"

namespace backtrack::detail {

/// Follows `route` from the root, and calls `go_on(state)` before each move. Returns the state at
/// its end, unless that has stopped it.
template <problem P, std::predicate<const state_t<P>&> GoOn>
std::optional<state_t<P>> follow_while(const P& p, std::span<const std::size_t> route, GoOn go_on) {
  std::optional<state_t<P>> here{p.root()};
  for (auto index = route.begin(); index != route.end() && here; ++index) {
    if (!go_on(*here)) return std::nullopt;
    if constexpr (has_undo<P>) {  // its state may be far too large to copy at each depth
      const auto apply = [&](const move_t<P>& move) { return try_apply(p, *here, move); };
      if (!with_move(p, *here, *index, apply)) return std::nullopt;
    } else {
      here = child_at(p, *here, *index);
    }
  }
  return here;
}

/// Whether the last node that a walker has entered on its way to `place` has the key of one above
/// it. The answer is no once `go_on` is false.
template <problem P, std::predicate GoOn = always>
bool repeats_key([[maybe_unused]] const P& p, [[maybe_unused]] std::span<const std::size_t> place,
                 [[maybe_unused]] GoOn go_on = {}) {
  bool repeats = false;
  if constexpr (has_key<P>) {
    place = place.first(place.empty() ? 0 : place.size() - 1);
    const auto last = follow_while(p, place, [&](const state_t<P>& /*above*/) { return go_on(); });
    if (!last) return false;
    const key_t<P> key(p.key(*last));
    follow_while(p, place, [&](const state_t<P>& above) {
      repeats = static_cast<bool>(key_t<P>(p.key(above)) == key);
      return !repeats && go_on();
    });
  }
  return repeats;
}

}  // namespace backtrack::detail
