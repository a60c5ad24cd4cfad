// Optimisation at real sizes, on random data. Each is stated in the way that first comes to mind.
#pragma once

#include <backtrack/constraints.hpp>
#include <cmath>
#include <cstddef>
#include <random>
#include <span>
#include <vector>

namespace models {

namespace cp = backtrack::cp;

class large_models {
 public:
  explicit large_models(unsigned seed) : random_{seed} {}

  /// As much value as half of the total weight allows.
  cp::model knapsack(std::size_t items) {
    cp::model m;
    const auto taken = m.booleans(items);
    m.require(cp::weighted_sum(numbers(items, 1, 100), taken) <= 25 * items);
    m.objective(-cp::weighted_sum(numbers(items, 1, 100), taken));
    return m;
  }

  /// Each element is in 20 of the sets.
  cp::model set_cover(std::size_t elements, std::size_t sets) {
    cp::model m;
    const auto chosen = m.booleans(sets);
    while (elements-- > 0) {
      cp::condition is_covered = false;
      for (int i = 0; i < 20; ++i) is_covered = is_covered || chosen[random_() % sets];
      m.require(is_covered);
    }
    m.objective(cp::weighted_sum(numbers(sets, 1, 100), chosen));
    return m;
  }

  cp::model assignment(std::size_t people) {
    cp::model m;
    const auto job_of = m.variables(people, 0, people - 1);
    cp::expression total;
    for (const cp::variable& job : job_of) total += cp::element(numbers(people, 1, 100), job);
    m.require(cp::all_different(job_of));
    m.objective(total);
    return m;
  }

  /// The first few places are all the depot. The vans have a tenth of their room to spare.
  cp::model deliveries(std::size_t customers, std::size_t vans) {
    const std::size_t places = vans + customers;
    const std::vector<int> east = numbers(places, 0, 100);
    const std::vector<int> north = numbers(places, 0, 100);
    const std::vector<int> parcel = numbers(places, 1, 21);
    const auto site = [=](std::size_t place) { return place < vans ? 0 : place; };
    cp::model m;
    const auto next = m.variables(places, 0, places - 1);
    const auto carried = m.variables(customers, 0, 12 * customers / vans);
    cp::expression length;
    for (std::size_t from = 0; from < places; ++from) {
      std::vector<long> distances;
      for (std::size_t to = 0; to < places; ++to) {
        distances.push_back(std::lround(
            std::hypot(east[site(from)] - east[site(to)], north[site(from)] - north[site(to)])));
        if (to < vans || to == from) continue;
        const cp::expression before = from < vans ? cp::expression{0} : carried[from - vans];
        m.require(implies(next[from] == to, carried[to - vans] >= before + parcel[to]));
      }
      length += cp::element(distances, next[from]);
    }
    m.require(cp::circuit(next));
    m.objective(length);
    return m;
  }

  /// Each of a job's twelve steps can run on any of three machines, which differ in speed.
  cp::model flexible_job_shop(std::size_t jobs, std::size_t machines) {
    struct machine {
      std::vector<cp::expression> starts, durations, present;
    };
    std::vector<machine> shop(machines);
    cp::model m;
    std::vector<cp::expression> ends(jobs);
    for (cp::expression& end : ends) {
      for (const cp::variable& start : m.variables(12, 0, 240 * jobs)) {
        const auto runs_on = m.booleans(3);
        const std::vector<int> durations = numbers(3, 5, 20);
        for (std::size_t first = random_(), i = 0; i < 3; ++i) {
          machine& own = shop[(first + i) % machines];
          own.starts.emplace_back(start);
          own.durations.emplace_back(durations[i]);
          own.present.emplace_back(runs_on[i]);
        }
        m.require(cp::sum(runs_on) == 1 && end <= start);
        end = start + cp::weighted_sum(durations, runs_on);
      }
    }
    for (const machine& each : shop)
      m.require(cp::no_overlap(each.starts, each.durations, each.present));
    m.objective(cp::max(ends));
    return m;
  }

  /// Four weeks of three shifts, or 0 for a day off. A missing person costs 100, and a wish that
  /// isn't granted up to 3.
  cp::model roster(std::size_t people) {
    constexpr std::size_t days = 28;
    cp::model m;
    cp::expression penalty;
    std::vector<std::vector<cp::variable>> on_day(days);
    for (std::size_t person = 0; person < people; ++person) {
      const auto shift = m.variables(days, 0, 3);
      m.require(cp::occurrences(shift, 0) >= 10 && cp::occurrences(shift, 3) <= 6);
      for (std::size_t day = 0; day < days; ++day) {
        on_day[day].push_back(shift[day]);
        if (day >= 1) m.require(shift[day] == 0 || shift[day] >= shift[day - 1]);
        if (day >= 5) m.require(cp::occurrences(std::span{shift}.subspan(day - 5, 6), 0) >= 1);
        if (random_() % 3 == 0)
          penalty += numbers(1, 1, 3)[0] * (shift[day] != numbers(1, 0, 3)[0]);
      }
    }
    for (const std::vector<cp::variable>& day : on_day) {
      for (const std::size_t shift : {1U, 2U, 3U})
        penalty += 100 * max(people * (5 - shift) / 15 - cp::occurrences(day, shift), 0);
    }
    m.objective(penalty);
    return m;
  }

 private:
  std::vector<int> numbers(std::size_t count, int least, int most) {
    std::vector<int> all(count);
    for (int& each : all)
      each = least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    return all;
  }

  std::mt19937 random_;
};

}  // namespace models
