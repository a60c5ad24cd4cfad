// How the lanes serve a question that looks for one solution.
//
// They keep no paths, so they only find out whether a subtree has anything of interest: something
// that would change the question's answer, or how it prunes. If not, the walker would have visited
// just the same nodes, and it skips the subtree. Otherwise they give up, and it goes down itself.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// 0 or 1. Unlike `bool`, compilers can join these in vectors, and with no branch.
using truth = unsigned;

/// On a node or a move.
struct verdict {
  truth goes_on = 1;
  truth is_of_interest = 0;
};

/// A sink that prunes as its question's visitor does. `pruning_at(depth)`, for the nodes that far
/// below the top, has `verdict enter(p, state)` and `verdict try_move(p, parent, move)`. A move
/// that isn't taken ends its parent's candidates. Both run in vector loops, and so should have no
/// branches.
template <class Sink, class P>
concept probe_for = requires(const Sink& probe, const P& p, const state_t<P>& state,
                             const move_t<P>& move, std::size_t depth) {
  { probe.pruning_at(depth).enter(p, state) } -> std::same_as<verdict>;
  { probe.pruning_at(depth).try_move(p, state, move) } -> std::same_as<verdict>;
};

/// A pruning derives from this, and hides the members that it cares for.
template <problem P>
struct no_pruning {
  static verdict enter(const P&, const state_t<P>&) { return {}; }
  static verdict try_move(const P&, const state_t<P>&, const move_t<P>&) { return {}; }
};

template <problem P, class Sink>
  requires std::is_class_v<Sink>
auto pruning_of([[maybe_unused]] const Sink& sink, [[maybe_unused]] std::size_t depth) {
  if constexpr (probe_for<Sink, P>) {
    return sink.pruning_at(depth);
  } else {
    return no_pruning<P>{};
  }
}

}  // namespace backtrack::detail
