// What the windows say about the order of the cities, worked out once before the search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include "city_set.hpp"
#include "instance.hpp"

namespace salesman {

/// It numbers the cities anew, by when they close, so that a set lists its most urgent city first.
/// The depot comes last.
struct timetable {
  city depot;
  std::vector<city> name;  ///< each city's number in the input
  matrix travel;
  std::vector<window> windows;
  matrix quickest;                 ///< by any way, since a detour can be quicker than the road
  std::vector<city_set> roads;     ///< the cities that can come straight after this one
  std::vector<city_set> no_later;  ///< this city, and those that can come before it

  explicit timetable(const instance& given)
      : depot{given.size() - 1},
        name(given.size()),
        travel{size()},
        quickest{size()},
        roads(size()),
        no_later(size()) {
    renumber(given);
    find_quickest_ways();
    for (city from = 0; from < size(); ++from) {
      for (city to = 0; to < size(); ++to) {
        if ((to != from || size() == 1) && is_usable(from, to)) roads[from].insert(to);
        if (to == from || (from != depot && earliest(from, to) <= windows[to].closes))
          no_later[to].insert(from);
      }
    }
  }

  std::size_t size() const { return name.size(); }

 private:
  void renumber(const instance& given) {
    std::iota(name.begin(), name.end() - 1, 1);
    std::ranges::sort(name.begin(), name.end() - 1, {},
                      [&](city c) { return std::pair{given.windows[c].closes, c}; });
    for (city from = 0; from < size(); ++from) {
      windows.push_back(given.windows[name[from]]);
      for (city to = 0; to < size(); ++to)
        travel(from, to) = from == to ? 0 : given.travel(name[from], name[to]);
    }
  }

  /// Floyd and Warshall's algorithm. No way leads through the depot.
  void find_quickest_ways() {
    quickest = travel;
    for (city via = 0; via < depot; ++via) {
      for (city from = 0; from < size(); ++from) {
        for (city to = 0; to < size(); ++to)
          quickest(from, to) =
              std::min(quickest(from, to), quickest(from, via) + quickest(via, to));
      }
    }
  }

  ticks earliest(city from, city to) const { return windows[from].opens + quickest(from, to); }

  /// A road is of no use if it arrives too late, or if some third city fits neither before nor
  /// after it.
  bool is_usable(city from, city to) const {
    const ticks arrival = std::max(windows[from].opens + travel(from, to), windows[to].opens);
    for (city other = 0; other < depot; ++other) {
      const ticks start = std::max(earliest(other, from), windows[from].opens);
      const bool fits_before = from != depot && start <= windows[from].closes &&
                               start + travel(from, to) <= windows[to].closes;
      const bool fits_after = to != depot && arrival + quickest(to, other) <= windows[other].closes;
      if (other != from && other != to && !fits_before && !fits_after) return false;
    }
    return arrival <= windows[to].closes;
  }
};

}  // namespace salesman
