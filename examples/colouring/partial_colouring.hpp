// Colours on some vertices of a graph, with the counts that tell which vertex is tightest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph.hpp"

namespace colouring {

/// Colours count from 0 and must be taken into use in order. `erase` undoes the latest `paint`.
class partial_colouring {
 public:
  static constexpr int none = -1;

  explicit partial_colouring(const graph& g)
      : colour_(g.size(), none), urgency_(g.size()), blank_{g.size()} {
    for (vertex v = 0; v < g.size(); ++v) urgency_[v] = static_cast<int>(g.degree(v));
  }

  int colours() const { return static_cast<int>(uses_.size()); }
  int colour_of(vertex v) const { return colour_[v]; }
  const std::vector<int>& colour_by_vertex() const { return colour_; }
  bool is_complete() const { return blank_ == 0; }
  bool allows(vertex v, int colour) const {
    return colour == colours() || seen_[place(v, colour)] == 0;
  }

  /// How many different colours the neighbours of a blank vertex have.
  int colours_seen(vertex v) const { return urgency_[v] / per_colour; }

  /// The blank vertex that sees the most colours; among those, the one with most blank neighbours.
  vertex most_constrained() const {
    return static_cast<vertex>(std::ranges::max_element(urgency_) - urgency_.begin());
  }

  void paint(const graph& g, vertex v, int colour) {
    if (colour == colours()) {
      uses_.push_back(0);
      seen_.resize(seen_.size() + g.size());
    }
    ++uses_[static_cast<std::size_t>(colour)];
    --blank_;
    colour_[v] = colour;
    urgency_[v] -= when_painted;
    for (const vertex other : g.neighbours(v))
      urgency_[other] += (seen_[place(other, colour)]++ == 0 ? per_colour : 0) - 1;
  }

  void erase(const graph& g, vertex v) {
    const int colour = colour_[v];
    for (const vertex other : g.neighbours(v))
      urgency_[other] -= (--seen_[place(other, colour)] == 0 ? per_colour : 0) - 1;
    urgency_[v] += when_painted;
    colour_[v] = none;
    ++blank_;
    if (--uses_[static_cast<std::size_t>(colour)] == 0) {
      uses_.pop_back();
      seen_.resize(seen_.size() - g.size());
    }
  }

  bool operator==(const partial_colouring&) const = default;

 private:
  // One number orders the vertices: a colour seen outweighs any number of blank neighbours, and
  // being painted outweighs both.
  static constexpr int per_colour = static_cast<int>(most_vertices);
  static constexpr int when_painted = per_colour * (per_colour + 1);

  std::size_t place(vertex v, int colour) const {
    return static_cast<std::size_t>(colour) * colour_.size() + v;
  }

  std::vector<int> colour_;
  std::vector<int> urgency_;
  std::vector<int> uses_;            ///< by colour
  std::vector<std::uint16_t> seen_;  ///< by colour and vertex: how many neighbours have that colour
  std::size_t blank_;
};

}  // namespace colouring
