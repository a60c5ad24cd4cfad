// The further members by which a problem of the library's own, a constraint model, keeps to the
// limits. One of its calls can take any time, and its states hold any amount of memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::detail {

/// Whether all of the problem's code is the library's. It is false of a type derived from one.
template <problem P>
inline constexpr bool is_library_problem = false;

/// A derived type's own `root` or `apply` hides these overloads, and so is never bypassed.
template <class P>
concept is_interruptible =
    requires(const P& p, state_t<P>& state, const move_t<P>& move, shared_limits& limits) {
      p.root(limits);
      p.apply(state, move, limits);
    };

/// `p.root()`. It may throw `search_halted`.
template <problem P>
state_t<P> root_of(const P& p, [[maybe_unused]] shared_limits& limits) {
  if constexpr (is_interruptible<P>) {
    return p.root(limits);
  } else {
    return p.root();
  }
}

/// `try_apply`, whose false means nothing if `was_interrupted`.
template <problem P>
BACKTRACK_INLINE bool try_apply(const P& p, state_t<P>& state, const move_t<P>& move,
                                [[maybe_unused]] const shared_limits& limits) {
  if constexpr (is_interruptible<P>) {
    return p.apply(state, move, limits);
  } else {
    return try_apply(p, state, move);
  }
}

template <problem P>
BACKTRACK_INLINE bool was_interrupted(const shared_limits& limits) {
  return is_interruptible<P> && limits.halted_for_good();
}

template <class State>
concept knows_heap_bytes = requires(const State& state) { state.backtrack_heap_bytes(); };

template <std::copyable State>
std::size_t heap_bytes_of([[maybe_unused]] const State& state) {
  if constexpr (knows_heap_bytes<State>) return state.backtrack_heap_bytes();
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
