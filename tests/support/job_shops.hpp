// Job shops, for the tests of long runs.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <vector>

namespace testing {

/// Each job visits each machine once, in a random order.
struct random_job_shop {
  random_job_shop(std::size_t size, unsigned seed, unsigned longest_task = 9) {
    namespace cp = backtrack::cp;
    std::mt19937 random{seed};
    std::vector<std::vector<cp::variable>> on_machine(size);
    std::vector<std::vector<std::int64_t>> durations(size);
    std::vector<cp::expression> ends(size);
    std::vector<std::size_t> route(size);
    std::iota(route.begin(), route.end(), 0);
    for (cp::expression& end : ends) {
      for (std::size_t i = 0; i < size; ++i) {
        std::swap(route[i], route[i + random() % (size - i)]);
        const cp::variable start = starts.emplace_back(m.variable(0, (longest_task + 3) * size));
        m.require(end <= start);
        on_machine[route[i]].push_back(start);
        end = start + durations[route[i]].emplace_back(1 + random() % longest_task);
      }
    }
    for (std::size_t i = 0; i < size; ++i) m.require(cp::no_overlap(on_machine[i], durations[i]));
    m.objective(makespan = cp::max(ends));
    m.branch_on(starts);
  }

  std::vector<std::int64_t> values_in(const backtrack::cp::assignment& solution) const {
    std::vector<std::int64_t> values(starts.size());
    std::ranges::transform(starts, values.begin(), [&](const auto& x) { return solution[x]; });
    return values;
  }

  /// The first optimum in search order, which is the least in dictionary order. It is found with no
  /// walker.
  std::vector<std::int64_t> first_optimum() const {
    backtrack::cp::model fixed = m;
    fixed.require(makespan == backtrack::minimize(m).bound.value());
    std::vector<std::int64_t> values;
    values.reserve(starts.size());
    for (const backtrack::cp::variable& start : starts) {
      fixed.objective(start);
      fixed.require(start == values.emplace_back(backtrack::minimize(fixed).bound.value()));
    }
    return values;
  }

  backtrack::cp::model m;
  std::vector<backtrack::cp::variable> starts;
  backtrack::cp::expression makespan;
};

}  // namespace testing
