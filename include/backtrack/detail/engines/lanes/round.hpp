// One move from each of a batch of nodes: the user's scalar functions in loops that the compiler
// vectorises. A loop is one chunk long, so its results reach the packer in registers.
//
// No call stands under an `if`, which would keep compilers from vectorising one that reads a table.
// A lane that the recursion would not ask about repeats a *spare* call, and ignores the answer.
#pragma once

#include <concepts>
#include <cstddef>

#include "backtrack/detail/engines/lanes/preload.hpp"
#include "backtrack/detail/engines/lanes/rows.hpp"
#include "backtrack/detail/model/members.hpp"

namespace backtrack::detail {

/// The sizes of a level and of the next, and what a round has found.
struct round_count {
  std::ptrdiff_t parents;
  std::ptrdiff_t children;
  std::ptrdiff_t nodes = 0;
  std::ptrdiff_t solutions = 0;
};

template <suits_lanes P, packer Packer, solution_sink<state_t<P>> Sink>
struct lane_round {
  using state = state_t<P>;
  using mask = mask_t<P>;
  using ticket = ticket_t<state>;
  using word = lane_word<state>;
  using index = std::ptrdiff_t;

  const P& problem;
  const state spare;     ///< a node that the search goes below
  const mask spare_bit;  ///< a feasible move from it
  Sink& sink;

  /// Makes a move from each of the last `n` parents. Those with another stay, and the children that
  /// have one join the next level.
  [[gnu::always_inline]] round_count operator()(level<P>& parents, level<P>& children, index n,
                                                round_count count) const {
    const index end = count.parents;
    const index start = count.parents -= n;
    if (n % chunk != 0) pad(parents, end);
    rows<P, batch_size<P>> solutions;
    const unsigned last = (2U << (n - 1) % chunk) - 1;
    for (index at = start; at < end; at += chunk) {
      advance({parents, at, at + chunk < end ? all_lanes : last, count.parents > start}, children,
              solutions, count);
    }
    for (index i = 0; i < count.solutions; ++i) {
      if constexpr (ordered) {
        sink.add(solutions.states.get(i), solutions.tickets.get(i));
      } else if constexpr (!counts) {
        sink(solutions.states.get(i));
      }
    }
    return count;
  }

 private:
  static constexpr bool ordered = keeps_tickets<Sink, state>;
  static constexpr bool counts = std::derived_from<Sink, only_count>;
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

  [[gnu::always_inline, gnu::flatten]] void advance(source from, level<P>& children,
                                                    rows<P, batch_size<P>>& solutions,
                                                    round_count& count) const {
    each<state> made;
    each<word> lives;
    each<word> solves;
    each<mask> rest;
    each<ticket> earlier;
    each<ticket> later;
    preload(problem);
#pragma GCC unroll 1
    for (index i = 0; i < chunk; ++i) {
      const state parent = from.nodes.states.get(from.at + i);
      const mask moves = from.nodes.moves.get(from.at + i);
      const mask bit = lowest_bit(moves);
      const word feasible = flag_for<word>(is_feasible(problem, parent, bit));
      const move_t<P> move = move_for<P>(choose(feasible, bit, spare_bit));
      state child = choose(feasible, parent, spare);
      const word alive = feasible & flag_for<word>(try_apply(problem, child, move));
      made.set(i, child);
      lives.set(i, alive);
      solves.set(i, alive & flag_for<word>(is_solution(choose(alive, child, spare))));
      rest.set(i, static_cast<mask>(moves ^ bit));
      if constexpr (ordered) {
        const ticket whole = from.nodes.tickets.get(from.at + i);
        const ticket quarter = alive != 0 && moves != bit ? lowest_bit(whole) / 2 : 0;
        earlier.set(i, whole - quarter);
        later.set(i, whole + quarter);
      }
    }
    const unsigned alive = from.real & nonzero(lives);
    const unsigned solved = from.real & nonzero(solves);
    const unsigned unfinished = nonzero(rest);
    count.nodes += Packer::count(alive);
    if constexpr (counts) {
      count.solutions += Packer::count(solved);
    } else if (solved != 0) {
      push(solved, made, 0, rest, earlier, solutions, count.solutions);
    }

    // The nodes of one depth tend to be alike, so these branches are easy to predict.
    const unsigned fertile = extends_solutions<P> ? alive : alive ^ solved;
    if (fertile != 0) {
      each<mask> moves;
      find_moves(made, lives, solves, fertile == all_lanes, moves);
      const unsigned born = fertile & nonzero(moves);
      push(unfinished, from.nodes.states, from.at, rest, later, from.nodes, count.parents);
      push(born, made, 0, moves, earlier, children, count.children);
    } else if ((unfinished | unsigned{from.forks}) != 0) {
      push(unfinished, from.nodes.states, from.at, rest, later, from.nodes, count.parents);
    }
  }

  [[gnu::always_inline, gnu::flatten]] void find_moves(const each<state>& children,
                                                       const each<word>& lives,
                                                       const each<word>& solves, bool all_fertile,
                                                       each<mask>& moves) const {
    preload(problem);
    if (all_fertile) {
#pragma GCC unroll 1
      for (index i = 0; i < chunk; ++i) moves.set(i, moves_of(problem, children.get(i)));
      return;
    }
#pragma GCC unroll 1
    for (index i = 0; i < chunk; ++i) {
      const word fertile = extends_solutions<P> ? lives.get(i) : lives.get(i) ^ solves.get(i);
      moves.set(i, moves_of(problem, choose(fertile, children.get(i), spare)));
    }
  }

  [[gnu::always_inline, gnu::flatten]] bool is_solution(const state& node) const {
    return static_cast<bool>(problem.is_solution(node));
  }

  /// Fills a chunk from `first` on with spare nodes.
  [[gnu::always_inline]] void pad(level<P>& parents, index first) const {
    for (index i = first; i < first + chunk; ++i) {
      parents.states.set(i, spare);
      parents.moves.set(i, spare_bit);
      if constexpr (ordered) parents.tickets.set(i, 0);
    }
  }

  /// Appends the lanes in `keep` to the `size` rows of `to`. Their states start at `first`.
  template <index StatesSize, index Size>
  [[gnu::always_inline]] static void push(unsigned keep,
                                          const columns<state, word, StatesSize>& states,
                                          index first, const each<mask>& moves,
                                          const each<ticket>& tickets, rows<P, Size>& to,
                                          index& size) {
#pragma GCC unroll 8
    for (index i = 0; i < chunk; i += width) {
      const unsigned part = chunk == width ? keep : keep >> i & ((1U << width) - 1);
      pack<Packer>(states, first + i, part, to.states, size);
      pack<Packer>(moves, i, part, to.moves, size);
      if constexpr (ordered) pack<Packer>(tickets, i, part, to.tickets, size);
      size += Packer::count(part);
    }
  }

  /// A bit for each lane that isn't 0.
  template <unsigned_word T>
  [[gnu::always_inline]] static unsigned nonzero(const each<T>& values) {
    unsigned lanes = 0;
#pragma GCC unroll 8
    for (const auto& column : values.at) {
#pragma GCC unroll 8
      for (index i = 0; i < chunk; i += width) lanes |= Packer::nonzero(&column[i]) << i;
    }
    return lanes;
  }
};

}  // namespace backtrack::detail
