// From a state to its children, for all code that is not an engine's inner loop.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>

#include "backtrack/detail/problem/candidates.hpp"
#include "backtrack/detail/problem/members.hpp"

namespace backtrack::detail {

/// Calls `use(move)` with candidate number `index`, and returns its answer. False if there is no
/// such candidate, or if `go_on` gives up on the way to it.
template <problem P, std::predicate<const move_t<P>&> Use, std::predicate GoOn = always>
bool with_move(const P& p, const state_t<P>& parent, std::size_t index, Use use, GoOn go_on = {}) {
  candidate_list<P> list{p, parent};
  if (!list.skip_to(index, go_on)) return false;
  const std::optional<move_t<P>> move = list.current_move();
  return move && use(*move);
}

/// The state after `move`, if that is a node.
template <problem P>
std::optional<state_t<P>> child_by(const P& p, const state_t<P>& parent, const move_t<P>& move) {
  std::optional<state_t<P>> child;
  if (p.feasible(parent, move) && !try_apply(p, child.emplace(parent), move)) child.reset();
  return child;
}

/// The state after candidate number `index`, if that is a node.
template <problem P, std::predicate GoOn = always>
std::optional<state_t<P>> child_at(const P& p, const state_t<P>& parent, std::size_t index,
                                   GoOn go_on = {}) {
  std::optional<state_t<P>> child;
  with_move(
      p, parent, index,
      [&](const move_t<P>& move) { return (child = child_by(p, parent, move)).has_value(); },
      go_on);
  return child;
}

/// Calls `use(move, index)` for each candidate from number `first` on, until it returns false.
template <problem P, std::predicate<const move_t<P>&, std::size_t> Use,
          std::predicate GoOn = always>
void for_each_move(candidate_list<P>& list, std::size_t first, Use use, GoOn go_on = {}) {
  if (!list.skip_to(first, go_on)) return;
  for (auto at = list.load(); list.has_move(at) && go_on(); list.advance(at)) {
    if (const move_t<P> move = list.move(at); !use(move, first++)) return;
  }
}

}  // namespace backtrack::detail
