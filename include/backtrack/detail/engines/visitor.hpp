// What the walker tells a question, and what the question may answer.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/search/piece.hpp"
#include "backtrack/path.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// A node on the walker's stack, as far as it doesn't depend on the problem's type.
struct node {
  node* parent = nullptr;
  std::size_t depth = 0;
  std::size_t index = 0;  ///< of the candidate being tried
};

/// Makes `route` the path of `here`, given that its first `known` indices are right already.
inline void trace(const node& here, path& route, std::size_t known = 0) {
  route.resize(here.depth);
  for (const node* step = here.parent; step != nullptr && step->depth >= known;
       step = step->parent) {
    route[step->depth] = step->index;
  }
}

BACKTRACK_NOINLINE inline path path_of(const node& here) {
  path route;
  trace(here, route);
  return route;
}

/// How far a walker may go before it pauses. A step tries one candidate or leaves one node.
struct budget {
  std::int64_t steps = 0;
  std::uint64_t nodes = 0;
};

/// Why a walker paused.
enum class pause_reason { yielded, finished, needs_nodes, needs_memory };

/// What a walker did with its budget.
struct time_slice {
  pause_reason why = pause_reason::yielded;
  std::int64_t steps = 0;
  std::uint64_t nodes = 0;
};

/// A visitor's answer to a solution.
enum class solution_reply {
  go_on,
  pause,   ///< taken; pause before anything else is called
  refuse,  ///< not taken; pause, and leave this node unvisited
};

/// A visitor's answer to a node that may have children.
struct entry_decision {
  bool descend = true;
  budget spent{};  ///< by a visitor that went through the subtree itself
};

/// The events that a visitor may leave unanswered. It derives from this, hides the members that it
/// cares for, and adds `solution_reply solution(const state&, const node&)`.
template <problem P>
struct visitor_defaults {
  /// Before the walker goes below a node whose subtree is all in the piece. It has `spent` that
  /// much of its budget.
  static entry_decision enter(const state_t<P>&, const node&, budget /*spent*/) { return {}; }

  /// Whether to drop this candidate of the given node, and all later ones.
  static bool prunes_rest(const state_t<P>&, const move_t<P>&, const node&, std::size_t /*index*/) {
    return false;
  }

  /// A candidate of the given node was not feasible, or `apply` gave false.
  static void rejected(const node&, const move_t<P>&, std::size_t /*index*/) {}

  /// A node lies beyond the depth limit. Returns whether its later siblings matter too.
  static bool left_out(const state_t<P>&, const node&) { return false; }
};

/// For a walk whose time is spent elsewhere. All such visitors share one copy of the walker's loop.
template <problem P>
class any_visitor : public visitor_defaults<P> {
 public:
  virtual solution_reply solution(const state_t<P>& state, const node& here) = 0;
  virtual entry_decision enter(const state_t<P>& state, const node& here, budget spent) = 0;
  virtual bool prunes_rest(const state_t<P>&, const move_t<P>&, const node&,
                           std::size_t /*index*/) {
    return false;
  }
  virtual bool left_out(const state_t<P>&, const node&) { return false; }

 protected:
  ~any_visitor() = default;
};

/// A visitor with `leave()` is told when all below a node is done, unless the piece ends first.
/// Replayed nodes are left without having been entered.
template <class Visitor>
concept handles_leaving = requires(Visitor& v) { v.leave(); };

template <class Visitor, class P>
concept visitor = std::derived_from<Visitor, visitor_defaults<P>> &&
                  requires(Visitor& v, const state_t<P>& state, const node& here) {
                    { v.solution(state, here) } -> std::same_as<solution_reply>;
                  };

}  // namespace backtrack::detail
