// The lanes: a user's scalar functions run on a batch of nodes at once, in loops that the compiler
// vectorises. One stack holds (state, moves not yet tried). A round takes a batch off its top,
// makes one move from each, and puts back the parents and children that still have a move. The
// calls are those of the recursion, in another order.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "backtrack/bits.hpp"
#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/lanes/columns.hpp"
#include "backtrack/detail/engines/lanes/packers.hpp"
#include "backtrack/detail/model/members.hpp"

namespace backtrack::detail {

template <class P>
concept suits_lanes = problem<P> && plain_bytes<state_t<P>> && sizeof(state_t<P>) <= 64 &&
                      mask_range<std::remove_cvref_t<candidates_t<P>>>;

template <class Packer>
concept packer =
    requires(std::uint32_t* lanes) { Packer::pack(lanes, Packer::nonzero(lanes), lanes); };

/// How much a subtree may take before the lanes give up.
struct lane_budget {
  std::uint64_t steps = 0;
  std::uint64_t rounds = unlimited;  ///< no node is deeper than the number of rounds
};

/// What the lanes found below a node. Unless `whole`, they gave up, and their steps were wasted.
struct lane_count {
  bool whole = false;
  std::uint64_t steps = 0;
  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
};

/// Stands for a caller that wants the number of solutions and not the solutions themselves.
struct only_count {};

template <class Sink, class P>
concept solution_sink = std::same_as<Sink, only_count> || std::invocable<Sink&, const state_t<P>&>;

template <suits_lanes P>
class lane_kernel {
  using state = state_t<P>;
  using range = std::remove_cvref_t<candidates_t<P>>;
  using mask = typename range::word;
  using word = lane_word<state>;
  using index = std::ptrdiff_t;

  static constexpr index batch = sizeof(word) == 2 ? 256 : 128;
  static constexpr index capacity = 64 * batch;

 public:
  /// Counts what is below `top`, and shows each solution to `sink`.
  ///
  /// Fused, a round is one loop with the user's functions under `if`s: fastest where the compiler
  /// can turn those into blends. Staged, infeasible moves are packed away first, and the other
  /// functions run under no condition, so that they may also read tables.
  template <packer Packer, bool Staged, solution_sink<P> Sink>
  [[gnu::always_inline]] lane_count run(const P& p, const state& top, lane_budget budget,
                                        const controls& shared, Sink& sink) {
    lane_count found;
    const mask first_moves = p.candidates(top).mask();
    states_.set(0, top);
    moves_.set(0, first_moves);
    for (index size = first_moves != 0 ? 1 : 0; size > 0; --budget.rounds) {
      const index n = std::min(size, batch);
      found.steps += static_cast<std::uint64_t>(n);
      const bool spent = found.steps > budget.steps;
      if (spent || budget.rounds == 0 || size + n > capacity || shared.halted()) return found;
      size -= n;
      if constexpr (Staged) {
        size = staged_round<Packer>(p, size, n, found, sink);
      } else {
        size = fused_round<Packer>(p, size, n, found, sink);
      }
    }
    found.whole = true;
    return found;
  }

 private:
  template <plain_bytes T>
  using lanes = columns<T, word, batch>;

  template <packer Packer, solution_sink<P> Sink>
  [[gnu::always_inline, gnu::flatten]] index fused_round(const P& p, index base, index n,
                                                         lane_count& found, Sink& sink) {
    word nodes = 0;
    word solutions = 0;
    for (index i = 0; i < n; ++i) {
      state s = states_.get(base + i);
      const move_t<P> move = move_of(take_bit(base, i));
      mask next = 0;
      word solved = 0;
      if (p.feasible(std::as_const(s), move) && try_apply(p, s, move)) {
        ++nodes;
        solved = p.is_solution(std::as_const(s)) ? 1 : 0;
        if (extends_solutions<P> || solved == 0) next = p.candidates(std::as_const(s)).mask();
      }
      solutions = static_cast<word>(solutions + solved);
      if constexpr (!std::same_as<Sink, only_count>) flags_.set(i, solved);
      children_.set(i, s);
      child_moves_.set(i, next);
    }
    found.nodes += nodes;
    report<Packer>(solutions, n, found, sink);
    return push<Packer>(children_, 0, child_moves_, n, push<Packer>(states_, base, rest_, n, base));
  }

  template <packer Packer, solution_sink<P> Sink>
  [[gnu::always_inline, gnu::flatten]] index staged_round(const P& p, index base, index n,
                                                          lane_count& found, Sink& sink) {
    word feasible = 0;
    for (index i = 0; i < n; ++i) {
      const state s = states_.get(base + i);
      const word flag = p.feasible(s, move_of(lowest_bit(moves_.get(base + i)))) ? 1 : 0;
      flags_.set(i, flag);
      feasible = static_cast<word>(feasible + flag);
    }
    const auto kept = static_cast<index>(feasible);
    if (kept == n) {
      make_children<Packer>(
          p, states_, base, n, [&](index i) { return take_bit(base, i); }, found, sink);
    } else {
      for (index i = 0; i < n; ++i) child_moves_.set(i, take_bit(base, i));
      pack_flagged<Packer>(n,
                           [&](index i, unsigned keep, index size) __attribute__((always_inline)) {
                             pack<Packer>(states_, base + i, keep, parents_, size);
                             pack<Packer>(child_moves_, i, keep, child_moves_, size);
                           });
      make_children<Packer>(
          p, parents_, 0, kept, [&](index i) { return child_moves_.get(i); }, found, sink);
    }
    return push<Packer>(children_, 0, child_moves_, kept,
                        push<Packer>(states_, base, rest_, n, base));
  }

  /// Makes a feasible move from each of `n` parents. A lane that the recursion would not ask about
  /// asks about its parent once more, and ignores the answer.
  template <packer Packer, index Size, std::invocable<index> BitOf, solution_sink<P> Sink>
  [[gnu::always_inline]] void make_children(const P& p, const columns<state, word, Size>& parents,
                                            index first, index n, BitOf bit_of, lane_count& found,
                                            Sink& sink) {
    word nodes = 0;
    word solutions = 0;
    for (index i = 0; i < n; ++i) {
      const state parent = parents.get(first + i);
      state child = parent;
      const word alive = try_apply(p, child, move_of(bit_of(i))) ? 1 : 0;
      const word solved =
          alive & word{static_cast<bool>(p.is_solution(choose(alive, child, parent)))};
      const word goes_on = extends_solutions<P> ? alive : alive ^ solved;
      const mask next = p.candidates(choose(goes_on, child, parent)).mask();
      nodes = static_cast<word>(nodes + alive);
      solutions = static_cast<word>(solutions + solved);
      if constexpr (!std::same_as<Sink, only_count>) flags_.set(i, solved);
      children_.set(i, child);
      child_moves_.set(i, next & static_cast<mask>(mask{0} - static_cast<mask>(goes_on)));
    }
    found.nodes += nodes;
    report<Packer>(solutions, n, found, sink);
  }

  /// The next move of lane `i`. Its other moves go to `rest_`.
  [[gnu::always_inline]] mask take_bit(index base, index i) {
    const mask all = moves_.get(base + i);
    const mask bit = lowest_bit(all);
    rest_.set(i, static_cast<mask>(all ^ bit));
    return bit;
  }

  [[gnu::always_inline]] static move_t<P> move_of(mask bit) {
    if constexpr (range::yields_indices) {
      return index_of_bit(bit);
    } else {
      return bit;
    }
  }

  /// Books the flagged children, which are solutions.
  template <packer Packer, solution_sink<P> Sink>
  [[gnu::always_inline]] void report(word solutions, index n, lane_count& found, Sink& sink) {
    found.solutions += solutions;
    if constexpr (!std::same_as<Sink, only_count>) {
      if (solutions == 0) return;
      const index solved = pack_flagged<Packer>(
          n, [&](index i, unsigned keep, index size) __attribute__((always_inline)) {
            pack<Packer>(children_, i, keep, parents_, size);
          });
      for (index i = 0; i < solved; ++i) sink(parents_.get(i));
    }
  }

  /// Calls `pack_vector(first lane, lanes to keep, lanes kept before)` along the flags. Returns the
  /// total.
  template <packer Packer, std::invocable<index, unsigned, index> PackVector>
  [[gnu::always_inline]] index pack_flagged(index n, PackVector pack_vector) {
    flags_.clear_after(n);
    index size = 0;
    for (index i = 0; i < n; i += Packer::template width<word>) {
      const unsigned keep = Packer::nonzero(&flags_.at[0][i]);
      pack_vector(i, keep, size);
      size += Packer::count(keep);
    }
    return size;
  }

  /// Puts those of `n` states that have moves on the stack, at `size`. Returns the new size.
  template <packer Packer, index Size>
  [[gnu::always_inline]] index push(const columns<state, word, Size>& from, index first,
                                    lanes<mask>& moves, index n, index size) {
    moves.clear_after(n);
#pragma GCC unroll 2
    for (index i = 0; i < n; i += Packer::template width<word>) {
      unsigned keep = 0;
#pragma GCC unroll 8
      for (const auto& column : moves.at) keep |= Packer::nonzero(&column[i]);

      pack<Packer>(from, first + i, keep, states_, size);
      pack<Packer>(moves, i, keep, moves_, size);
      size += Packer::count(keep);
    }
    return size;
  }

  template <packer Packer, plain_bytes T, index FromSize, index ToSize>
  [[gnu::always_inline]] static void pack(const columns<T, word, FromSize>& from, index i,
                                          unsigned keep, columns<T, word, ToSize>& to, index size) {
#pragma GCC unroll 32
    for (std::size_t w = 0; w < from.words; ++w)
      Packer::pack(&from.at[w][i], keep, &to.at[w][size]);
  }

  lanes<mask> rest_;
  lanes<state> children_;
  lanes<mask> child_moves_;
  lanes<word> flags_;
  lanes<state> parents_;  ///< of the feasible moves; later in a round, the solutions
  columns<state, word, capacity> states_;
  columns<mask, word, capacity> moves_;
};

}  // namespace backtrack::detail
