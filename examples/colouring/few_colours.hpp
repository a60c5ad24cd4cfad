// Colours a graph with at most a given number of colours, for `restarts`.
//
// States and moves are those of colouring.hpp. But this model learns: a vertex gains weight
// whenever it is left without a colour, and heavy vertices are coloured first. So each try starts
// nearer to the hard part of the graph.
#pragma once

#include <algorithm>
#include <backtrack/integers.hpp>
#include <cstdint>
#include <random>
#include <vector>

#include "colouring.hpp"

namespace colouring {

class few_colours {
 public:
  using state = colourings::state;

  /// The clique has at most `colours` vertices.
  few_colours(const colourings& all, int colours)
      : all_{all}, colours_{colours}, weight_(all.g.size()) {
    for (vertex v = 0; v < weight_.size(); ++v) weight_[v] = static_cast<double>(all.g.degree(v));
  }

  /// A little noise breaks the ties differently in each try.
  void restart(std::uint64_t seed) {
    std::mt19937_64 random{seed};
    for (double& weight : weight_) weight += static_cast<double>(random() % 1024) / 1024;
  }

  state root() const {
    state s = all_.root();
    s.order.back() = most_urgent(s.painted);
    return s;
  }

  auto candidates(const state& s) const {
    return backtrack::integers(0, std::min(s.painted.colours() + 1, colours_));
  }

  static bool feasible(const state& s, int colour) { return colourings::feasible(s, colour); }

  void apply(state& s, int colour) const {
    const vertex painted = s.order.back();
    s.painted.paint(all_.g, painted, colour);
    const vertex next = most_urgent(s.painted);
    s.order.push_back(next);
    if (!is_solution(s) && choices(s.painted, next) == 0) {
      ++weight_[painted];
      ++weight_[next];
    }
  }

  void undo(state& s, int colour) const { all_.undo(s, colour); }

  static bool is_solution(const state& s) { return s.painted.is_complete(); }

 private:
  int choices(const partial_colouring& painted, vertex v) const {
    return colours_ - painted.colours_seen(v);
  }

  /// One that has no choice, or else the one with the fewest choices for its weight.
  vertex most_urgent(const partial_colouring& painted) const {
    vertex best = painted.most_constrained();
    if (painted.is_complete() || choices(painted, best) <= 1) return best;
    for (vertex v = 0; v < weight_.size(); ++v) {
      if (painted.colour_of(v) == partial_colouring::none &&
          weight_[v] * choices(painted, best) > weight_[best] * choices(painted, v))
        best = v;
    }
    return best;
  }

  const colourings& all_;
  int colours_;
  mutable std::vector<double> weight_;
};

}  // namespace colouring
