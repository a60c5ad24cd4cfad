// IDA* and a beam search, each over the very model that the library gets.
#include <algorithm>
#include <backtrack/detail/support/hashing.hpp>
#include <limits>
#include <unordered_map>

#include "by_hand.hpp"
#include "models/fewer_nodes.hpp"
#include "salesman/salesman.hpp"

namespace by_hand {
namespace {

struct deepening {
  const models::fifteen& p;
  int threshold = 0;
  int next = 0;

  bool search(const models::fifteen::state& s, int depth) {
    if (p.is_solution(s)) return true;
    for (const int move : p.candidates(s)) {
      models::fifteen::state child = s;
      p.apply(child, move);
      const int moves = depth + 1 + child.manhattan;
      if (moves > threshold) {
        next = std::min(next, moves);
      } else if (search(child, depth + 1)) {
        return true;
      }
    }
    return false;
  }
};

using trip = salesman::tours::trip;
using trip_key = std::pair<salesman::city_set, salesman::city>;

/// Lowers `best`, and returns the least bound among the trips that it has dropped.
std::int64_t beam_pass(const salesman::tours& p, std::size_t width, std::int64_t& best) {
  std::int64_t dropped = std::numeric_limits<std::int64_t>::max();
  for (std::vector<trip> layer{p.root()}; !layer.empty();) {
    std::unordered_map<trip_key, std::vector<trip>, boost::hash<trip_key>> next;
    for (const trip& parent : layer) {
      for (const salesman::city move : p.candidates(parent)) {
        if (!p.feasible(parent, move)) continue;
        trip child = parent;
        if (!p.apply(child, move) || p.lower_bound(child) >= best) continue;
        if (p.is_solution(child)) {
          best = p.cost(child);
          continue;
        }
        std::vector<trip>& rivals = next[p.dominance_key(child)];
        if (std::ranges::any_of(rivals,
                                [&](const trip& other) { return p.dominates(other, child); }))
          continue;
        std::erase_if(rivals, [&](const trip& other) { return p.dominates(child, other); });
        rivals.push_back(child);
      }
    }
    layer.clear();
    for (const auto& [key, trips] : next) layer.insert(layer.end(), trips.begin(), trips.end());
    if (layer.size() <= width) continue;
    const auto end = layer.begin() + static_cast<std::ptrdiff_t>(width);
    std::nth_element(layer.begin(), end, layer.end(),
                     [&](const trip& a, const trip& b) { return p.guide(a) < p.guide(b); });
    for (auto lost = end; lost != layer.end(); ++lost)
      dropped = std::min(dropped, p.lower_bound(*lost));
    layer.resize(width);
  }
  return dropped;
}

}  // namespace

int fewest_moves(const models::fifteen& puzzle) {
  for (deepening pass{puzzle, puzzle.root().manhattan};; pass.threshold = pass.next) {
    pass.next = std::numeric_limits<int>::max();
    if (pass.search(puzzle.root(), 0)) return pass.threshold;
  }
}

std::int64_t shortest_tour(const salesman::tours& tours) {
  std::int64_t best = std::numeric_limits<std::int64_t>::max();
  for (std::size_t width = 1;; width *= 2) {
    const std::int64_t dropped = beam_pass(tours, width, best);
    if (dropped >= best) return best;
  }
}

}  // namespace by_hand
