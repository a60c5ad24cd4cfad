// A job shop: each job visits the machines in its own order, and a machine does one task at a time.
// How soon can all be done?
#include <backtrack/constraints.hpp>
#include <backtrack/optimize.hpp>
#include <cstddef>
#include <iostream>
#include <vector>

namespace cp = backtrack::cp;

struct task {
  std::size_t machine;
  int duration;
  cp::variable start{};
};

int main() {
  constexpr std::size_t machines = 3;
  constexpr int horizon = 40;  // time enough for one task after another
  std::vector<std::vector<task>> jobs{{{0, 3}, {1, 2}, {2, 4}},
                                      {{1, 4}, {0, 3}, {2, 2}},
                                      {{2, 3}, {1, 5}, {0, 2}},
                                      {{0, 4}, {2, 3}, {1, 3}}};

  cp::model m;
  std::vector<std::vector<cp::variable>> starts(machines);
  std::vector<std::vector<int>> durations(machines);
  const cp::variable end = m.variable(0, horizon);
  for (std::vector<task>& job : jobs) {
    cp::expression ready = 0;
    for (task& each : job) {
      each.start = m.variable(0, horizon);
      m.require(each.start >= ready);
      ready = each.start + each.duration;
      starts[each.machine].push_back(each.start);
      durations[each.machine].push_back(each.duration);
    }
    m.require(end >= ready);
  }
  for (std::size_t i = 0; i < machines; ++i) m.require(cp::no_overlap(starts[i], durations[i]));
  m.objective(end);

  const cp::assignment best = backtrack::minimize(m).value.value();
  std::cout << "done at " << best[end] << '\n';
  for (const std::vector<task>& job : jobs) {
    for (const task& each : job)
      std::cout << "machine " << each.machine << " at " << best[each.start]
                << (&each == &job.back() ? "\n" : ", ");
  }
}
