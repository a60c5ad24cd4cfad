// The paths between opposite corners of a square grid that visit no vertex twice.
//
// A move decides by which edges, down and to the right, the path leaves the next vertex. A state is
// that vertex and the *frontier*: the n + 1 edges that lead from decided vertices to the others.
// The stretches of the path can't cross, so their ends on the frontier nest like brackets. The
// stretch that comes from the first corner has only a closing bracket.
#pragma once

#include <backtrack/integers.hpp>
#include <cstdint>

struct grid_paths {
  static constexpr int largest = 26;
  int n;  ///< vertices along a side

  enum mark : std::uint64_t { unused, opens, closes };
  static constexpr int down = 1;
  static constexpr int right = 2;

  struct frontier {
    std::uint64_t marks;  ///< two bits for each edge; `column` and the next lead to the vertex
    int row, column;

    mark at(int edge) const { return static_cast<mark>(marks >> 2 * edge & 3); }
    void set(int edge, mark to) { marks ^= (at(edge) ^ to) << 2 * edge; }

    /// The other end of the stretch that ends at `edge`.
    int partner(int edge) const {
      const mark own = at(edge);
      for (int depth = 1; depth > 0;) {
        edge += own == opens ? 1 : -1;
        depth += at(edge) == own ? 1 : at(edge) == unused ? 0 : -1;
      }
      return edge;
    }
  };

  /// The path comes into the first vertex from the left, and leaves the last one downwards.
  static frontier root() { return {closes, 0, 0}; }

  auto candidates(const frontier& f) const {
    const bool is_last_column = f.column == n - 1;
    return backtrack::integers(0, is_last_column ? right : down + right + 1);
  }

  /// A vertex has two edges or none, and no stretch closes into a loop.
  bool feasible(const frontier& f, int leaves) const {
    const mark left = f.at(f.column);
    const mark above = f.at(f.column + 1);
    if ((leaves & down) != 0 && f.row == n - 1 && f.column < n - 1) return false;
    if (left == unused && above == unused) return leaves == 0 || leaves == down + right;
    if (left == unused || above == unused) return leaves == down || leaves == right;
    return leaves == 0 && (left != opens || above != closes);
  }

  void apply(frontier& f, int leaves) const {
    const mark left = f.at(f.column);
    const mark above = f.at(f.column + 1);
    if (left == opens && above == opens) f.set(f.partner(f.column + 1), opens);
    if (left == closes && above == closes) f.set(f.partner(f.column), closes);
    const auto through = static_cast<mark>(left | above);
    f.set(f.column, leaves == down + right ? opens : leaves == down ? through : unused);
    f.set(f.column + 1, leaves == down + right ? closes : leaves == right ? through : unused);
    if (++f.column == n) f = {f.marks << 2, f.row + 1, 0};
  }

  bool is_solution(const frontier& f) const { return f.row == n; }

  /// The future depends on the frontier alone, and not on the way that the path took to it.
  std::uint64_t key(const frontier& f) const {
    return f.marks << 10 | static_cast<std::uint64_t>(f.row * n + f.column);
  }
};
