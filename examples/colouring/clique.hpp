// The largest clique: vertices that are all adjacent, and so all need different colours.
//
// A state is a clique, and the vertices that could join it. A move adds one of those, and drops the
// earlier ones, so that each clique is met once.
#pragma once

#include <backtrack/integers.hpp>
#include <backtrack/optimize.hpp>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace colouring {

struct cliques {
  const graph& g;
  std::vector<vertex> order;  ///< all vertices; a good order finds a large clique early

  struct clique {
    std::vector<vertex> members;
    std::vector<vertex> eligible;
  };

  /// Every clique is a solution, and may grow into a better one.
  static constexpr bool extend_solutions = true;

  clique root() const { return {{}, order}; }

  static auto candidates(const clique& c) { return backtrack::integers(0, c.eligible.size()); }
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

/// Any clique is a true bound, so the search is cut short. A limit on nodes, unlike one on time,
/// gives the same clique, and so the same tree, to every shard and every resumed run.
inline std::vector<vertex> large_clique(const graph& g, std::vector<vertex> order,
                                        std::uint64_t nodes) {
  return backtrack::maximize(cliques{g, std::move(order)}, {.node_limit = nodes}).value->members;
}

/// The search above may spend all its nodes below the first few vertices. This starts once from
/// each, and always adds the neighbour that comes first in the order.
inline std::vector<vertex> greedy_clique(const graph& g, const std::vector<vertex>& order) {
  std::vector<vertex> best;
  std::uint64_t work = 0;
  for (auto start = order.begin(); start != order.end() && work < 100'000'000; ++start) {
    std::vector members{*start};
    for (std::vector<vertex> eligible = order; members.size() + eligible.size() > best.size();) {
      work += eligible.size();
      std::erase_if(eligible, [&](vertex v) { return !g.adjacent(members.back(), v); });
      if (eligible.empty()) break;
      members.push_back(eligible.front());
    }
    if (members.size() > best.size()) best = members;
  }
  return best;
}

/// Enough for a fraction of a second.
inline std::uint64_t nodes_for_clique(const graph& g) { return 20'000'000 / (g.size() + 100); }

}  // namespace colouring
