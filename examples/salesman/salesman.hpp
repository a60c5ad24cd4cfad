// The shortest round trip from the depot that reaches every city within its time window.
//
// A state is the cities still to visit, the city at hand, the time, and the least that the whole
// tour can now cost. A move is the next city; the last one is back to the depot. Waiting costs
// nothing.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "assignment.hpp"
#include "city_set.hpp"
#include "timetable.hpp"

namespace salesman {

class tours {
 public:
  explicit tours(const timetable& plan)
      : plan_{plan}, costs_{reduce_by_assignment(usable_roads(plan))} {}

  struct trip {
    city_set to_visit;
    city at;
    ticks time;
    ticks bound;
  };

  trip root() const {
    trip start{{}, plan_.depot, plan_.windows[plan_.depot].opens, costs_.bound};
    for (city c = 0; c < plan_.size(); ++c) start.to_visit.insert(c);
    return start;
  }

  /// Only cities that can come before the most urgent one.
  city_set candidates(const trip& t) const {
    return t.to_visit & plan_.roads[t.at] & plan_.no_later[*t.to_visit.begin()];
  }

  bool feasible(const trip& t, city next) const {
    return t.time + plan_.travel(t.at, next) <= plan_.windows[next].closes;
  }

  /// It fails if one of the three most urgent cities can't be reached in time any more.
  bool apply(trip& t, city next) const {
    t.to_visit.erase(next);
    t.time = std::max(t.time + plan_.travel(t.at, next), plan_.windows[next].opens);
    t.bound += costs_.reduced(t.at, next);
    t.at = next;
    for (int checked = 0; const city other : t.to_visit) {
      if (is_out_of_reach(t, other)) return false;
      if (++checked == 3) break;
    }
    return true;
  }

  static bool is_solution(const trip& t) { return t.to_visit.empty(); }

  /// The assignment's bound and the reduced costs of a whole tour add up to its travel time.
  static ticks cost(const trip& t) { return t.bound; }
  static ticks lower_bound(const trip& t) { return t.bound; }

  /// Two trips with the same cities left, at the same city, have the same ways to go on. So one
  /// that is no later and no dearer makes the other needless.
  static std::pair<city_set, city> dominance_key(const trip& t) { return {t.to_visit, t.at}; }
  static bool dominates(const trip& a, const trip& b) {
    return a.time <= b.time && a.bound <= b.bound;
  }

  /// The cheapest trips tend to put off an urgent city until it is too late. A guide promises
  /// nothing, so it may give a little weight to the time left for that city.
  ticks guide(const trip& t) const {
    return t.bound - (plan_.windows[*t.to_visit.begin()].closes - t.time) / 10;
  }

  // These are for the picture that --tree draws.

  std::string move_label(const trip& /*t*/, city next) const {
    return "to city " + std::to_string(plan_.name[next]);
  }

  std::string why_rejected(trip t, city next) const {
    if (!feasible(t, next)) return "The trip would arrive after the window closes.";
    apply(t, next);
    for (const city other : t.to_visit) {
      if (is_out_of_reach(t, other))
        return "From there, city " + std::to_string(plan_.name[other]) +
               " can't be reached in time.";
    }
    return {};
  }

 private:
  bool is_out_of_reach(const trip& t, city other) const {
    return t.time + plan_.quickest(t.at, other) > plan_.windows[other].closes;
  }

  /// A road that no tour can use counts as longer than any tour, which raises the bound.
  static matrix usable_roads(const timetable& plan) {
    matrix costs{plan.size()};
    for (city from = 0; from < plan.size(); ++from) {
      for (city to = 0; to < plan.size(); ++to)
        costs(from, to) = plan.windows[plan.depot].closes + 1;
      for (const city to : plan.roads[from]) costs(from, to) = plan.travel(from, to);
    }
    return costs;
  }

  const timetable& plan_;
  reduction costs_;
};

}  // namespace salesman
