// Which open variables should be decided near each other, and about what an order then costs.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/counting/pseudo_tree.hpp"

namespace backtrack::cp::detail {

class link_graph {
 public:
  /// A longer link is much the same to all orders.
  static constexpr std::size_t longest = 64;

  struct edge {
    variable_list ends;
    integer information;
  };

  explicit link_graph(const factor_graph& graph)
      : edges_of(graph.root.variables()),
        long_edge_of(edges_of.size(), ~std::size_t{0}),
        information_of(edges_of.size()) {
    for (variable_id id = 0; id < edges_of.size(); ++id) {
      information_of[id] = information_in(graph.root.size(id));
      if (graph.is_open(id)) open.push_back(id);
    }
    size = open.size();
    for (const factor& each : graph.factors) {
      throw_if_halted(graph.root);
      std::vector<link> links = each.needs->links(graph.root);
      if (each.result && !links.empty()) links.back().items.push_back(*each.result);
      for (const link& given : links) add(graph, given);
    }
  }

  /// About the number of branches that counting takes in this tree. A key tells apart no more than
  /// the links across the frontier, and no more than the decided variables on those.
  double cost_of(const pseudo_tree& tree) const {
    struct widths {
      integer long_links = 0;
      integer short_links = 0;
      integer variables = 0;
      bool ends_a_link = false;
    };
    // A width that is added at a variable and taken off at its ancestor holds for the path between.
    std::vector<widths> at(edges_of.size());
    variable_list deepest_neighbour(edges_of.size());
    const auto depth_of = [&](variable_id id) { return tree.depths[id]; };
    for (const auto& [ends, information] : edges) {
      const auto [top, bottom] = std::ranges::minmax(ends, {}, depth_of);
      integer widths::* const kind = ends.size() > 16 ? &widths::long_links : &widths::short_links;
      at[bottom].*kind += information;
      at[top].*kind -= information;
      at[bottom].ends_a_link = true;
      for (std::size_t i = 0; i < ends.size() && kind == &widths::short_links; ++i)
        deepest_neighbour[ends[i]] =
            std::ranges::max(deepest_neighbour[ends[i]], bottom, {}, depth_of);
    }
    for (const variable_id id : open) {
      if (deepest_neighbour[id] == 0) continue;
      at[deepest_neighbour[id]].variables += information_of[id];
      at[id].variables -= information_of[id];
    }
    double cost = 0;
    for (auto id = tree.order.rbegin(); id != tree.order.rend(); ++id) {
      const widths& own = at[*id];
      const integer branches = own.ends_a_link || edges_of[*id].empty()
                                   ? std::min<integer>(information_of[*id], 32)
                                   : information_of[*id];
      const integer width =
          branches + own.long_links +
          std::min(own.short_links,
                   (own.variables + std::min(own.short_links, 2 * own.variables)) / 2);
      cost += std::ldexp(static_cast<double>(16 + width % 16),
                         static_cast<int>(std::min<integer>(width / 16, 900)) - 4);
      widths& above = at[tree.parents[*id]];
      above.long_links += own.long_links;
      above.short_links += own.short_links;
      above.variables += own.variables;
    }
    return cost;
  }

  variable_list open;
  std::vector<edge> edges;
  std::size_t size = 0;  ///< of all this

  // By variable.
  std::vector<std::vector<std::size_t>> edges_of;  ///< apart from the long ones
  std::vector<std::size_t> long_edge_of;           ///< the shortest of those
  std::vector<integer> information_of;

 private:
  void add(const factor_graph& graph, const link& given) {
    variable_list ends;
    for (const view& x : given.items) {
      if (graph.is_open(x.id)) ends.push_back(x.id);
    }
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    if (ends.size() < 2) return;
    integer all = 0;
    for (const variable_id id : ends) {
      all += information_of[id];
      if (ends.size() <= longest) {
        edges_of[id].push_back(edges.size());
      } else if (long_edge_of[id] > edges.size() ||
                 edges[long_edge_of[id]].ends.size() > ends.size()) {
        long_edge_of[id] = edges.size();
      }
    }
    size += ends.size() * (1 + std::min(ends.size(), longest) / 8);
    edges.push_back({std::move(ends), std::clamp<integer>(given.information, 1, all / 2)});
  }
};

}  // namespace backtrack::cp::detail
