// Which problems suit the lanes, and how the lanes hold their nodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "backtrack/bits.hpp"
#include "backtrack/detail/engines/lanes/branch_free.hpp"
#include "backtrack/detail/engines/lanes/columns.hpp"
#include "backtrack/detail/engines/lanes/sinks.hpp"
#include "backtrack/detail/platform/packers.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

template <class P>
concept suits_lanes = problem<P> && plain_bytes<state_t<P>> && sizeof(state_t<P>) <= 64 &&
                      mask_range<std::remove_cvref_t<candidates_t<P>>> &&
                      unsigned_word<typename std::remove_cvref_t<candidates_t<P>>::word>;

template <suits_lanes P>
using mask_t = typename std::remove_cvref_t<candidates_t<P>>::word;

template <class T>
concept made_of_bytes = sizeof(T) == 1 || (struct_of_integers<T> && fields_of<T>::most == 1);

/// The word in which the lanes hold a problem's nodes. Bytes lose if a mask takes several.
template <suits_lanes P>
using lane_word = std::conditional_t<made_of_bytes<state_t<P>> && made_of_bytes<mask_t<P>>,
                                     std::uint8_t, state_word<state_t<P>>>;

template <suits_lanes P>
BACKTRACK_INLINE move_t<P> move_for(mask_t<P> bit) {
  if constexpr (std::remove_cvref_t<candidates_t<P>>::yields_indices) {
    return index_of_bit(bit);
  } else {
    return bit;
  }
}

// The problem's functions get their arguments as the concepts promise: as const lvalues.

template <suits_lanes P>
BACKTRACK_FLATTEN BACKTRACK_INLINE mask_t<P> moves_of(const P& p, const state_t<P>& state) {
  return p.candidates(state).mask();
}

template <suits_lanes P>
BACKTRACK_FLATTEN BACKTRACK_INLINE bool is_feasible(const P& p, const state_t<P>& state,
                                                    mask_t<P> bit) {
  const move_t<P> move = move_for<P>(bit);
  return static_cast<bool>(p.feasible(state, move));
}

/// The most nodes in one round.
template <suits_lanes P>
inline constexpr std::ptrdiff_t batch_size = sizeof(lane_word<P>) <= 2 ? 256 : 128;

/// A chunk's lanes are the bits of an `unsigned`.
inline constexpr std::ptrdiff_t widest_chunk = 32;

/// The lanes that are computed at once, from 1 to `widest_chunk`. They must fill a vector.
template <suits_lanes P, packer Packer>
inline constexpr std::ptrdiff_t chunk_size = [] {
  using word = lane_word<P>;
  constexpr std::size_t narrowest =
      std::min({word_form<state_t<P>, word>::narrowest, sizeof(move_t<P>), sizeof(mask_t<P>)});
  constexpr std::size_t bytes = narrowest_values_fill_vectors ? narrowest : sizeof(word);
  return std::min<std::ptrdiff_t>(widest_chunk, std::max<std::size_t>(Packer::bytes / bytes, 1));
}();

/// Nodes, each with the moves that it has not tried. Only a sorter has a use for the order keys.
template <suits_lanes P, std::ptrdiff_t Size>
struct rows {
  using word = lane_word<P>;

  columns<state_t<P>, word, Size + widest_chunk> states;
  columns<mask_t<P>, word, Size + widest_chunk> moves;
  columns<order_key_t<state_t<P>>, word, Size + widest_chunk> order_keys;
};

/// The open nodes of one depth. There is room for a batch on top of almost another.
template <suits_lanes P>
using level = rows<P, 2 * batch_size<P>>;

}  // namespace backtrack::detail
