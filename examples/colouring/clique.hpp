// The largest clique: vertices that are all adjacent, and so all need different colours.
//
// A state is a clique, and the vertices that could join it. A move adds one of those, and drops the
// earlier ones, so that each clique is met once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <range/v3/view/iota.hpp>
#include <vector>

#include "graph.hpp"

namespace colouring {

struct cliques {
  const graph& g;

  struct clique {
    std::vector<vertex> members;
    std::vector<vertex> eligible;
  };

  /// Every clique is a solution, and may grow into a better one.
  static constexpr bool extend_solutions = true;

  /// Vertices with many neighbours come first, so that a large clique is found early.
  clique root() const {
    std::vector<vertex> all(g.size());
    std::iota(all.begin(), all.end(), 0);
    std::ranges::stable_sort(all, std::greater{}, [this](vertex v) { return g.degree(v); });
    return {{}, all};
  }

  static auto candidates(const clique& c) {
    return ranges::views::iota(0, static_cast<int>(c.eligible.size()));
  }
  static bool feasible(const clique& /*c*/, int /*place*/) { return true; }

  void apply(clique& c, int place) const {
    const auto chosen = c.eligible.begin() + place;
    c.members.push_back(*chosen);
    c.eligible.erase(c.eligible.begin(), chosen + 1);
    std::erase_if(c.eligible, [&](vertex v) { return !g.adjacent(c.members.back(), v); });
  }

  static bool is_solution(const clique& /*c*/) { return true; }
  static std::size_t cost(const clique& c) { return c.members.size(); }

  /// At best, this vertex and all later ones join.
  static std::size_t upper_bound_from(const clique& c, int place) {
    return c.members.size() + c.eligible.size() - static_cast<std::size_t>(place);
  }
};

}  // namespace colouring
