// A word of a state that a move changes in a way that depends on that word alone, such as a row
// number, is the same in all nodes of a depth. The lanes keep one copy of such a *uniform* word,
// and a lookup by it is one load.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/problem/members.hpp"

namespace backtrack::detail {

/// The same value, of which the compiler knows only word `kept`.
template <unsigned_word Word, plain_bytes T>
BACKTRACK_INLINE T in_disguise(const T& value, std::size_t kept = SIZE_MAX) {
  using form = word_form<T, Word>;
  return form::value([&](std::size_t w) BACKTRACK_INLINE_LAMBDA {
    return w == kept ? form::word(value, w) : disguised(form::word(value, w));
  });
}

/// A bit for each uniform word. The compiler sees two moves from states that share just one word,
/// and says whether it can prove that the children share it too. So the result is a constant by
/// the time that it vectorises, and the kernel needs no variants. `bit` is a feasible move.
template <suits_lanes P>
BACKTRACK_FLATTEN BACKTRACK_INLINE unsigned find_uniform_words(const P& p, const state_t<P>& node,
                                                               mask_t<P> bit) {
  using word = lane_word<P>;
  using form = word_form<state_t<P>, word>;
  if constexpr (form::size == 1 || form::size > 8) {
    return 0;
  } else {
    const state_t<P> parent = in_disguise<word>(node);
    const mask_t<P> any_bit = in_disguise<word>(bit);
    state_t<P> child = parent;
    try_apply(p, child, move_for<P>(any_bit));
    const auto is_uniform = [&](std::size_t w) BACKTRACK_INLINE_LAMBDA {
      state_t<P> cousin = in_disguise<word>(parent, w);
      try_apply(p, cousin, move_for<P>(in_disguise<word>(any_bit)));
      return is_known_to_hold(form::word(cousin, w) == form::word(child, w));
    };
    return [&]<std::size_t... W>(std::index_sequence<W...>) BACKTRACK_INLINE_LAMBDA {
      return ((unsigned{is_uniform(W)} << W) | ...);
    }(std::make_index_sequence<form::size>{});
  }
}

}  // namespace backtrack::detail
