// An undirected graph without loops. Vertices count from 0.
#pragma once

#include <cstddef>
#include <vector>

namespace colouring {

using vertex = std::size_t;

inline constexpr std::size_t most_vertices = 10'000;

class graph {
 public:
  explicit graph(std::size_t vertices) : neighbours_(vertices), matrix_(vertices * vertices) {}

  /// Does nothing for an edge that is there already.
  void connect(vertex a, vertex b) {
    if (adjacent(a, b)) return;
    matrix_[a * size() + b] = matrix_[b * size() + a] = true;
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }

  std::size_t size() const { return neighbours_.size(); }
  bool adjacent(vertex a, vertex b) const { return matrix_[a * size() + b]; }
  const std::vector<vertex>& neighbours(vertex v) const { return neighbours_[v]; }
  std::size_t degree(vertex v) const { return neighbours_[v].size(); }

 private:
  std::vector<std::vector<vertex>> neighbours_;
  std::vector<bool> matrix_;
};

}  // namespace colouring
