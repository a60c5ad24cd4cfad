// One move from each of a batch of nodes: the user's scalar functions in loops that the compiler
// vectorises. A loop is one chunk long, so its results reach the packer in registers.
//
// No call stands under an `if`, which would keep compilers from vectorising one that reads a table.
// A lane that the recursion would not ask about repeats a *filler* call, and ignores the answer.
#pragma once

#include <concepts>
#include <cstddef>
#include <utility>

#include "backtrack/detail/engines/lanes/probe.hpp"
#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/platform/preload.hpp"
#include "backtrack/detail/problem/members.hpp"

namespace backtrack::detail {

/// The sizes of a level and of the next, and what a round has found.
struct round_count {
  std::ptrdiff_t parents;
  std::ptrdiff_t children;
  std::ptrdiff_t nodes = 0;
  std::ptrdiff_t solutions = 0;
  unsigned of_interest = 0;  ///< not 0 if the walker must see the subtree
};

template <suits_lanes P, packer Packer, solution_sink<state_t<P>> Sink>
struct lane_round {
  using state = state_t<P>;
  using mask = mask_t<P>;
  using order_key = order_key_t<state>;
  using word = lane_word<P>;
  using index = std::ptrdiff_t;
  using pruning = decltype(pruning_of<P>(std::declval<Sink>(), 0));

  const P& problem;
  const state filler;      ///< a node that the search goes below
  const mask filler_bit;   ///< a feasible move from it
  const unsigned uniform;  ///< a bit for each word that a level keeps in its first row alone
  Sink& sink;

  /// Makes a move from each of the last `n` parents. Those with another stay, and the children that
  /// have one join the next level, which is `depth` below the top.
  BACKTRACK_INLINE round_count operator()(level<P>& parents, level<P>& children, index n,
                                          std::size_t depth, round_count count) const {
    const pruning rule = pruning_of<P>(sink, depth);
    const index end = count.parents;
    const index start = count.parents -= n;
    if (uniform != 0 && count.children == 0) find_sample(parents, start, end, children);
    const samples usual{uniform != 0 ? parents.states.get(0) : filler,
                        uniform != 0 ? children.states.get(0) : filler};
    if (n % chunk != 0) pad(parents, end);
    rows<P, batch_size<P>> solutions;
    const unsigned last = (2U << (n - 1) % chunk) - 1;
    for (index at = start; at < end; at += chunk) {
      advance({parents, at, at + chunk < end ? all_lanes : last, count.parents > start}, usual,
              rule, children, solutions, count);
    }
    for (index i = 0; i < count.solutions; ++i) {
      if constexpr (ordered) {
        sink.add(solutions.states.get(i), solutions.order_keys.get(i));
      } else if constexpr (probes && !counts) {
        count.of_interest |= sink.is_of_interest(solutions.states.get(i)) ? 1U : 0U;
      } else if constexpr (!counts) {
        sink(solutions.states.get(i));
      }
    }
    return count;
  }

 private:
  static constexpr bool ordered = keeps_order_keys<Sink, state>;
  static constexpr bool counts = std::derived_from<Sink, only_count>;
  static constexpr bool probes = probe_for<Sink, P>;
  static constexpr index chunk = chunk_size<P, Packer>;
  static constexpr index width = Packer::template width<word>;
  static constexpr unsigned all_lanes = ~0U >> (32 - chunk);

  /// A value for each lane of a chunk. Each is a variable of its own: clang loses sight of what may
  /// overlap in a struct of them, and then vectorises nothing.
  template <plain_bytes T>
  using each = columns<T, word, chunk>;

  /// A chunk of a level.
  struct source {
    level<P>& nodes;
    index at;
    unsigned real;  ///< a bit for each lane that isn't padding
    bool forks;     ///< whether an earlier parent of this round had another move
  };

  /// These have the uniform words of the round's two levels.
  struct samples {
    state parent;
    state child;
  };

  /// Gives an empty level the uniform words of any child that this round will make.
  BACKTRACK_FLATTEN BACKTRACK_INLINE void find_sample(const level<P>& parents, index start,
                                                      index end, level<P>& children) const {
    children.states.set(0, filler);
    for (index i = start; i < end; ++i) {
      state node = parents.states.get(i, uniform, parents.states.get(0));
      const mask bit = lowest_bit(parents.moves.get(i));
      if (is_feasible(problem, node, bit) && try_apply(problem, node, move_for<P>(bit)))
        return children.states.set(0, node);
    }
  }

  BACKTRACK_FLATTEN BACKTRACK_INLINE void advance(source from, const samples usual,
                                                  const pruning rule, level<P>& children,
                                                  rows<P, batch_size<P>>& solutions,
                                                  round_count& count) const {
    each<state> made;
    each<word> is_node;
    each<word> solves;
    each<mask> rest;
    each<order_key> earlier;
    each<order_key> later;
    each<word> of_interest;
    preload(problem);
    BACKTRACK_UNROLL(1)
    for (index i = 0; i < chunk; ++i) {
      const state parent = from.nodes.states.get(from.at + i, uniform, usual.parent);
      const mask moves = from.nodes.moves.get(from.at + i);
      const mask bit = lowest_bit(moves);
      const verdict tried = rule.try_move(problem, parent, move_for<P>(bit));
      const word goes_on = flag_for<word>(tried.goes_on != 0);
      const word feasible = goes_on & flag_for<word>(is_feasible(problem, parent, bit));
      const move_t<P> move = move_for<P>(choose(feasible, bit, filler_bit));
      state child = choose(feasible, parent, filler);
      const word valid = feasible & flag_for<word>(try_apply(problem, child, move));
      made.set(i, child);
      is_node.set(i, valid);
      solves.set(i, valid & flag_for<word>(is_solution(choose(valid, child, filler))));
      rest.set(i, choose(goes_on, static_cast<mask>(moves ^ bit), mask{0}));
      if constexpr (probes) of_interest.set(i, flag_for<word>(tried.is_of_interest != 0));
      if constexpr (ordered) {
        const order_key whole = from.nodes.order_keys.get(from.at + i);
        const order_key quarter = valid != 0 && moves != bit ? lowest_bit(whole) / 2 : 0;
        earlier.set(i, whole - quarter);
        later.set(i, whole + quarter);
      }
    }
    const unsigned valid = from.real & nonzero(is_node);
    const unsigned solved = from.real & nonzero(solves);
    const unsigned unfinished = nonzero(rest);
    count.nodes += lanes_in(valid);
    if constexpr (probes) count.of_interest |= from.real & nonzero(of_interest);
    if constexpr (counts) {
      count.solutions += lanes_in(solved);
    } else if (solved != 0) {
      push(solved, made, 0, rest, earlier, solutions, count.solutions, 0);
    }

    // The nodes of one depth tend to be alike, so these branches are easy to predict.
    const unsigned expands = extends_solutions<P> ? valid : valid ^ solved;
    if (expands != 0) {
      if ((expands & not_like(usual.child, made)) != 0) [[unlikely]] {
        count.of_interest = 1;
        return;
      }
      each<mask> moves;
      find_moves(made, usual.child, is_node, solves, expands == all_lanes, rule, moves,
                 of_interest);
      if constexpr (probes) count.of_interest |= expands & nonzero(of_interest);
      const unsigned has_moves = expands & nonzero(moves);
      push(unfinished, from.nodes.states, from.at, rest, later, from.nodes, count.parents, uniform);
      push(has_moves, made, 0, moves, earlier, children, count.children, uniform);
    } else if ((unfinished | unsigned{from.forks}) != 0) {
      push(unfinished, from.nodes.states, from.at, rest, later, from.nodes, count.parents, uniform);
    }
  }

  BACKTRACK_FLATTEN BACKTRACK_INLINE void find_moves(const each<state>& children,
                                                     const state sample, const each<word>& is_node,
                                                     const each<word>& solves, bool all_expand,
                                                     const pruning rule, each<mask>& moves,
                                                     each<word>& of_interest) const {
    const auto enter = [&](index i, const state& child) BACKTRACK_INLINE_LAMBDA {
      const verdict entered = rule.enter(problem, child);
      moves.set(i, choose(flag_for<word>(entered.goes_on != 0), moves_of(problem, child), mask{0}));
      if constexpr (probes) of_interest.set(i, flag_for<word>(entered.is_of_interest != 0));
    };
    preload(problem);
    if (all_expand) {
      BACKTRACK_UNROLL(1)
      for (index i = 0; i < chunk; ++i) enter(i, children.get(i, uniform, sample));
      return;
    }
    BACKTRACK_UNROLL(1)
    for (index i = 0; i < chunk; ++i) {
      const word expands = extends_solutions<P> ? is_node.get(i) : is_node.get(i) ^ solves.get(i);
      enter(i, choose(expands, children.get(i), filler));
    }
  }

  /// The lanes whose uniform words differ from those of `sample`. There are none, unless the
  /// compiler's proof holds only for some values of a word.
  BACKTRACK_INLINE unsigned not_like(const state& sample, const each<state>& nodes) const {
    using form = word_form<state, word>;
    if (uniform == 0) return 0;
    each<word> differs;
    BACKTRACK_UNROLL(1)
    for (index i = 0; i < chunk; ++i) {
      word bits = 0;
      BACKTRACK_UNROLL(8)
      for (std::size_t w = 0; w < form::size; ++w) {
        if (has_bit(uniform, w)) bits |= static_cast<word>(nodes.at[w][i] ^ form::word(sample, w));
      }
      differs.set(i, bits);
    }
    return nonzero(differs);
  }

  BACKTRACK_FLATTEN BACKTRACK_INLINE bool is_solution(const state& node) const {
    return static_cast<bool>(problem.is_solution(node));
  }

  /// Fills a chunk from `first` on with filler nodes. With uniform words they must be of this
  /// depth.
  BACKTRACK_INLINE void pad(level<P>& parents, index first) const {
    const state node =
        uniform == 0 ? filler : parents.states.get(first - 1, uniform, parents.states.get(0));
    const mask bit = uniform == 0 ? filler_bit : lowest_bit(parents.moves.get(first - 1));
    for (index i = first; i < first + chunk; ++i) {
      parents.states.set(i, node);
      parents.moves.set(i, bit);
      if constexpr (ordered) parents.order_keys.set(i, 0);
    }
  }

  /// Appends the lanes in `keep` to the `size` rows of `to`. Their states start at `first`.
  template <index StatesSize, index Size>
  BACKTRACK_INLINE static void push(unsigned keep, const columns<state, word, StatesSize>& states,
                                    index first, const each<mask>& moves,
                                    const each<order_key>& order_keys, rows<P, Size>& to,
                                    index& size, unsigned skipped) {
    BACKTRACK_UNROLL(8)
    for (index i = 0; i < chunk; i += width) {
      const unsigned part = chunk == width ? keep : keep >> i & ((1U << width) - 1);
      pack<Packer>(states, first + i, part, to.states, size, skipped);
      pack<Packer>(moves, i, part, to.moves, size);
      if constexpr (ordered) pack<Packer>(order_keys, i, part, to.order_keys, size);
      size += lanes_in(part);
    }
  }

  /// clang refuses a `flatten` function that calls one with a `target` of its own directly.
  BACKTRACK_INLINE static index lanes_in(unsigned lanes) { return Packer::count(lanes); }

  /// A bit for each lane that isn't 0.
  template <unsigned_word T>
  BACKTRACK_INLINE static unsigned nonzero(const each<T>& values) {
    unsigned lanes = 0;
    BACKTRACK_UNROLL(8)
    for (const auto& column : values.at) {
      BACKTRACK_UNROLL(8)
      for (index i = 0; i < chunk; i += width) lanes |= Packer::nonzero(&column[i]) << i;
    }
    return lanes;
  }
};

}  // namespace backtrack::detail
