// A lower bound on a tour, from the assignment problem.
//
// A tour leaves each city once and enters each city once. So if we take some amount off all the
// roads out of one city, or into one, every tour gets shorter by just that amount. The Hungarian
// method takes off as much as it can while no road becomes negative. The total is then a lower
// bound, and what is left of a road, its *reduced cost*, is what using it adds to that bound.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

#include "instance.hpp"

namespace salesman {

struct reduction {
  ticks bound = 0;
  matrix reduced;
};

inline reduction reduce_by_assignment(const matrix& costs) {
  const std::size_t n = costs.size();
  const city none = n;
  std::vector<ticks> off_exit(n);
  std::vector<ticks> off_entry(n + 1);
  std::vector<city> entered_from(n + 1, none);  // the assignment so far
  const auto reduced = [&](city from, city to) {
    return costs(from, to) - off_exit[from] - off_entry[to];
  };

  // Each city in turn gets a successor, by the cheapest chain of exchanges: Dijkstra's algorithm.
  for (city added = 0; added < n; ++added) {
    std::vector<ticks> distance(n, std::numeric_limits<ticks>::max());
    std::vector<city> previous(n);
    std::vector<bool> reached(n + 1);
    city last = none;
    for (entered_from[none] = added; entered_from[last] != none;) {
      reached[last] = true;
      city nearest = none;
      for (city to = 0; to < n; ++to) {
        if (reached[to]) continue;
        if (const ticks cost = reduced(entered_from[last], to); cost < distance[to]) {
          distance[to] = cost;
          previous[to] = last;
        }
        if (nearest == none || distance[to] < distance[nearest]) nearest = to;
      }
      const ticks step = distance[nearest];
      for (city to = 0; to <= n; ++to) {
        if (reached[to]) off_exit[entered_from[to]] += step;
        (reached[to] ? off_entry[to] : distance[to]) -= step;
      }
      last = nearest;
    }
    for (; last != none; last = previous[last]) entered_from[last] = entered_from[previous[last]];
  }

  reduction made{0, matrix{n}};
  for (city from = 0; from < n; ++from) {
    made.bound += off_exit[from] + off_entry[from];
    for (city to = 0; to < n; ++to) made.reduced(from, to) = reduced(from, to);
  }
  return made;
}

}  // namespace salesman
