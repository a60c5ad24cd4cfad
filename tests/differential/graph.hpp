// A graph, usually drawn at random. The search tree is all the walks from its vertex 0.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace differential {

/// The same choices with every standard library, which the distributions don't promise.
class chooser {
 public:
  explicit chooser(std::uint64_t seed) : random_{seed} {}

  std::uint64_t below(std::uint64_t bound) { return random_() % bound; }
  bool one_in(std::uint64_t times) { return below(times) == 0; }

  template <std::copyable T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  std::mt19937_64 random_;
};

/// True bounds on the costs of some solutions.
struct interval {
  int lowest = 1000;
  int highest = 0;

  bool operator==(const interval&) const = default;
  void include(interval other) {
    *this = {std::min(lowest, other.lowest), std::max(highest, other.highest)};
  }
};

struct edge {
  std::uint32_t target;
  bool feasible;
  bool survives;      ///< what `apply` returns
  interval onward{};  ///< through this edge and the later ones
};

struct vertex {
  std::vector<edge> edges;
  bool is_solution = false;
  int cost = 0;  ///< never negative
  interval below{};
  int fewest_moves = 12;  ///< never more than there are to a solution
};

/// In the last two, a vertex is met again at different depths.
enum class topology { tree, acyclic, cyclic };

class graph {
 public:
  static constexpr std::size_t widest = 8;

  graph() = default;
  virtual ~graph() = default;

  /// Unless it is cyclic, the search tree has at most `most_nodes`.
  graph(chooser& choose, topology kind, std::size_t most_nodes) {
    const std::size_t size = kind == topology::tree ? most_nodes : 2 + choose.below(28);
    const auto rarity = choose.among<std::uint64_t>({1, 3, 3, 8, 8, 60, 1'000'000});
    const auto costs = choose.among<std::uint64_t>({1, 3, 10, 200});
    const std::size_t width =
        kind == topology::cyclic ? 4 : choose.among<std::size_t>({3, 5, widest});
    vertices.resize(size);
    for (std::size_t v = 0, unused = 1; v < size; ++v) {
      vertex& here = vertices[v];
      here.is_solution = (v > size / 8 || choose.one_in(10)) && choose.one_in(rarity);
      here.cost = static_cast<int>(choose.below(costs));
      for (std::size_t left = std::max(choose.below(width + 1), std::uint64_t{v < 12} * 2);
           left > 0; --left) {
        const std::size_t target = kind == topology::tree      ? unused++
                                   : kind == topology::acyclic ? v + 1 + choose.below(4)
                                                               : choose.below(size);
        if (target >= size || target == v) continue;
        here.edges.push_back(
            {static_cast<std::uint32_t>(target), !choose.one_in(9), !choose.one_in(14)});
      }
    }
    if (kind != topology::cyclic) trim(most_nodes);
    find_bounds(choose);
  }

  std::vector<vertex> vertices;

 private:
  void trim(std::size_t most_nodes) {
    std::vector<std::size_t> nodes(vertices.size(), 1);
    for (std::size_t v = vertices.size(); v-- > 0;) {
      std::erase_if(vertices[v].edges, [&](const edge& e) {
        if (nodes[v] + nodes[e.target] > most_nodes) return true;
        nodes[v] += nodes[e.target];
        return false;
      });
    }
  }

  /// First the tightest, and then each loosened on its own, so a child's may be the weaker.
  void find_bounds(chooser& choose) {
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t v = vertices.size(); v-- > 0;) {
        vertex& here = vertices[v];
        interval costs;
        for (std::size_t i = here.edges.size(); i-- > 0;) {
          costs.include(vertices[here.edges[i].target].below);
          here.edges[i].onward = costs;
        }
        if (here.is_solution) costs.include({here.cost, here.cost});
        int moves = here.is_solution ? 0 : here.fewest_moves;
        for (const edge& e : here.edges)
          moves = std::min(moves, vertices[e.target].fewest_moves + 1);
        changed = changed || costs != here.below || moves != here.fewest_moves;
        here.fewest_moves = moves;
        here.below = costs;
      }
    }
    const auto slack = choose.among<std::uint64_t>({1, 2, 6, 500});
    const auto loosen = [&](interval& costs) {
      costs.lowest -= static_cast<int>(choose.below(slack));
      costs.highest += static_cast<int>(choose.below(slack));
    };
    for (vertex& here : vertices) {
      loosen(here.below);
      here.fewest_moves -= static_cast<int>(choose.below(slack));
      for (edge& e : here.edges) loosen(e.onward);
    }
  }
};

}  // namespace differential
