// What each global constraint means, written in the plainest way.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace testing::meanings {

using numbers = std::vector<std::int64_t>;

inline bool is_permutation(const numbers& x) {
  numbers all(x.size());
  std::iota(all.begin(), all.end(), 0);
  return std::ranges::is_permutation(x, all);
}

inline bool inverse(const numbers& a, const numbers& b) {
  if (!is_permutation(a) || !is_permutation(b)) return false;
  for (std::int64_t i = 0; const std::int64_t j : a) {
    if (b.begin()[j] != i++) return false;
  }
  return true;
}

/// With `counts_loops`, a node that is its own successor is a cycle too.
inline bool has_one_cycle(const numbers& next, bool counts_loops) {
  if (!is_permutation(next)) return false;
  std::set<std::int64_t> seen;
  int cycles = 0;
  for (std::int64_t start = 0; start < std::ssize(next); ++start) {
    if (!seen.contains(start) && (counts_loops || next.begin()[start] != start)) ++cycles;
    for (std::int64_t at = start; seen.insert(at).second;) at = next.begin()[at];
  }
  return cycles <= 1;
}

inline bool accepts(const backtrack::cp::automaton& machine, const numbers& word) {
  int state = machine.start;
  for (const std::int64_t value : word) {
    const auto taken = std::ranges::find_if(machine.transitions, [&](const auto& each) {
      return each.from == state && each.value == value;
    });
    if (taken == machine.transitions.end()) return false;
    state = taken->to;
  }
  return std::ranges::count(machine.accepting, state) > 0;
}

inline bool connected(const numbers& chosen, const std::vector<std::pair<int, int>>& edges) {
  numbers piece(chosen.size());
  std::iota(piece.begin(), piece.end(), 0);
  for (const auto& [a, b] : edges) {
    if (chosen.begin()[a] != 0 && chosen.begin()[b] != 0)
      std::ranges::replace(piece, +piece.begin()[a], +piece.begin()[b]);
  }
  std::set<std::int64_t> pieces;
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i] != 0) pieces.insert(piece[i]);
  }
  return pieces.size() <= 1;
}

using edge_list = std::vector<std::pair<int, int>>;

/// By vertex that has any: its chosen edges. Nothing unless those are in one piece.
inline std::optional<std::map<int, int>> degrees_of(const numbers& chosen, const edge_list& edges) {
  std::map<int, int> degrees;
  edge_list taken;
  numbers is_touched;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (chosen[i] == 0) continue;
    for (const int end : {edges[i].first, edges[i].second}) {
      ++degrees[end];
      is_touched.resize(std::max(is_touched.size(), static_cast<std::size_t>(end) + 1));
      is_touched.begin()[end] = 1;
    }
    taken.push_back(edges[i]);
  }
  return connected(is_touched, taken) ? std::optional{degrees} : std::nullopt;
}

/// With two `ends` it is a path between those.
inline bool single_loop(const numbers& chosen, const edge_list& edges,
                        const std::vector<int>& ends = {}) {
  std::optional<std::map<int, int>> degrees = degrees_of(chosen, edges);
  if (!degrees || degrees->empty()) return false;
  for (const int end : ends) ++(*degrees)[end];
  return std::ranges::all_of(*degrees, [](const auto& each) { return each.second == 2; });
}

inline bool spanning_tree(const numbers& chosen, const edge_list& edges) {
  int vertices = 0;
  for (const auto& [a, b] : edges) vertices = std::max({vertices, a + 1, b + 1});
  const std::optional<std::map<int, int>> degrees = degrees_of(chosen, edges);
  return edges.empty() || (degrees && std::ssize(*degrees) == vertices &&
                           std::ssize(chosen) - std::ranges::count(chosen, 0) == vertices - 1);
}

inline bool no_overlap(const numbers& starts, const numbers& durations) {
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (durations[i] < 0) return false;
    for (std::size_t j = 0; j < i; ++j) {
      if (starts[i] + durations[i] > starts[j] && starts[j] + durations[j] > starts[i])
        return false;
    }
  }
  return true;
}

inline bool no_overlap(const numbers& starts, const numbers& durations, const numbers& present) {
  for (std::size_t i = 0; i < starts.size(); ++i) {
    for (std::size_t j = 0; j < starts.size() && present[i] != 0; ++j) {
      if (durations[i] < 0 || (j != i && present[j] != 0 &&
                               !no_overlap({starts[i], starts[j]}, {durations[i], durations[j]})))
        return false;
    }
  }
  return true;
}

inline bool no_overlap_2d(const numbers& xs, const numbers& ys, const numbers& widths,
                          const numbers& heights) {
  for (std::size_t i = 0; i < xs.size(); ++i) {
    if (widths[i] < 0 || heights[i] < 0) return false;
    for (std::size_t j = 0; j < i; ++j) {
      if (!no_overlap({xs[i], xs[j]}, {widths[i], widths[j]}) &&
          !no_overlap({ys[i], ys[j]}, {heights[i], heights[j]}))
        return false;
    }
  }
  return true;
}

inline bool cumulative(const numbers& starts, const numbers& durations, const numbers& demands,
                       std::int64_t capacity) {
  for (const std::int64_t time : starts) {
    std::int64_t total = 0;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (durations[i] < 0 || demands[i] < 0) return false;
      if (starts[i] <= time && time < starts[i] + durations[i]) total += demands[i];
    }
    if (total > capacity) return false;
  }
  return capacity >= 0;
}

}  // namespace testing::meanings
