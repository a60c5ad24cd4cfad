// The connected parts of a graph. No edge joins two of them, so each can be coloured by itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "graph.hpp"

namespace colouring {

struct component {
  graph g;
  std::vector<vertex> in_whole;  ///< each vertex's number in the whole graph
};

inline std::vector<component> components_of(const graph& whole) {
  std::vector<component> all;
  std::vector<bool> is_reached(whole.size());
  std::vector<vertex> in_part(whole.size());
  for (vertex start = 0; start < whole.size(); ++start) {
    if (is_reached[start]) continue;
    std::vector<vertex> members{start};
    is_reached[start] = true;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const vertex other : whole.neighbours(members[i])) {
        if (!is_reached[other]) members.push_back(other);
        is_reached[other] = true;
      }
    }
    std::ranges::sort(members);
    for (vertex v = 0; v < members.size(); ++v) in_part[members[v]] = v;
    graph part{members.size()};
    for (const vertex v : members) {
      for (const vertex other : whole.neighbours(v)) part.connect(in_part[v], in_part[other]);
    }
    all.push_back({std::move(part), std::move(members)});
  }
  return all;
}

}  // namespace colouring
