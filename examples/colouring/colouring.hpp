// Colours a graph with as few colours as possible, so that adjacent vertices differ.
//
// A state is a partial colouring, and the vertex to colour next: the one whose neighbours show the
// most colours. A move is a colour for it. Unused colours are all alike, so only one is offered.
#pragma once

#include <algorithm>
#include <backtrack/integers.hpp>
#include <string>
#include <vector>

#include "graph.hpp"
#include "partial_colouring.hpp"

namespace colouring {

struct colourings {
  const graph& g;
  std::vector<vertex> clique;  ///< any clique; the larger, the sooner a colouring is proved
  int enough = 0;  ///< fewer colours than this are no better, as if the clique had so many

  struct state {
    partial_colouring painted;
    std::vector<vertex> order;  ///< the vertices chosen so far; the last is the next to colour
  };

  /// The clique needs a colour for each vertex in any case, so it gets them at the start.
  state root() const {
    state s{partial_colouring{g}, {}};
    for (const vertex v : clique) s.painted.paint(g, v, s.painted.colours());
    s.order.push_back(s.painted.most_constrained());
    return s;
  }

  static auto candidates(const state& s) { return backtrack::integers(0, s.painted.colours() + 1); }

  static bool feasible(const state& s, int colour) {
    return s.painted.allows(s.order.back(), colour);
  }

  void apply(state& s, int colour) const {
    s.painted.paint(g, s.order.back(), colour);
    s.order.push_back(s.painted.most_constrained());
  }

  void undo(state& s, int /*colour*/) const {
    s.order.pop_back();
    s.painted.erase(g, s.order.back());
  }

  static bool is_solution(const state& s) { return s.painted.is_complete(); }

  int cost(const state& s) const { return lower_bound(s); }

  /// Colours in use stay in use. That is never below the clique, so a colouring that matches the
  /// clique ends the search at once.
  int lower_bound(const state& s) const { return std::max(s.painted.colours(), enough); }

  /// Later candidates are higher colours, so they can only be worse.
  int lower_bound_from(const state& s, int colour) const {
    return std::max(lower_bound(s), colour + 1);
  }

  // These are for the picture that --tree draws.

  static std::string move_label(const state& s, int colour) {
    return "colour " + std::to_string(colour + 1) + " for vertex " +
           std::to_string(s.order.back() + 1);
  }

  static std::string why_rejected(const state& /*s*/, int /*colour*/) {
    return "A neighbour has this colour.";
  }
};

}  // namespace colouring
