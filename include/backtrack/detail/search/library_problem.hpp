// The one hook for a problem of the library's own, a constraint model. One of its calls can take
// any time and its states any amount of memory, so the limits have to reach inside them.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::detail {

/// Specialised for such a problem, for the types that are derived from it, and for its state.
template <std::destructible T>
struct library_hooks {};

/// Whether all of the problem's code is the library's. It is false of a derived type.
template <class P>
concept library_problem = library_hooks<P>::is_underived;

/// It is false of a derived type that has its own `root` or `apply`, so those are never bypassed.
template <class P>
concept is_interruptible = library_hooks<P>::is_interruptible;

/// What tells a walker of subtrees that it can skip, or a null pointer to that.
template <class P>
struct advisor_of {
  struct type {};
};
template <library_problem P>
struct advisor_of<P> {
  using type = typename library_hooks<P>::advisor_ptr;
};
template <class P>
using advisor_t = typename advisor_of<P>::type;

/// `p.root()`. It may throw `search_halted`.
template <problem P>
state_t<P> root_of(const P& p, [[maybe_unused]] shared_limits& limits) {
  if constexpr (is_interruptible<P>) {
    return library_hooks<P>::root(p, limits);
  } else {
    return p.root();
  }
}

/// `try_apply`, whose false means nothing if `was_interrupted`.
template <problem P>
BACKTRACK_INLINE bool try_apply(const P& p, state_t<P>& state, const move_t<P>& move,
                                [[maybe_unused]] const shared_limits& limits) {
  if constexpr (is_interruptible<P>) {
    return library_hooks<P>::apply(state, move, limits);
  } else {
    return try_apply(p, state, move);
  }
}

template <problem P>
BACKTRACK_INLINE bool was_interrupted(const shared_limits& limits) {
  return is_interruptible<P> && limits.halted_for_good();
}

template <class State>
concept knows_heap_bytes =
    requires(const State& state) { library_hooks<State>::heap_bytes(state); };

template <std::copyable State>
std::size_t heap_bytes_of([[maybe_unused]] const State& state) {
  if constexpr (knows_heap_bytes<State>) return library_hooks<State>::heap_bytes(state);
  return 0;
}

/// Charges what a stored state holds on the heap. It may throw `search_halted`.
template <std::copyable State>
struct state_claim {
  state_claim(const State& /*state*/, shared_limits& /*limits*/) {}
};

template <std::copyable State>
  requires knows_heap_bytes<State>
struct state_claim<State> : memory_claim {
  state_claim(const State& state, shared_limits& limits) : memory_claim{limits} {
    if (!resize(heap_bytes_of(state))) limits.run_out_of_memory();
  }
};

}  // namespace backtrack::detail
