// learning WORK [ARGUMENTS]: a search with clause learning. It prints the answer, the nodes and the
// seconds.
//
// - `job_shop FILE no_overlap|disjunctions THREADS [CHECKPOINT]`: the least makespan of an instance
// of JSPLIB, or 0 after a minute.
// - `slitherlinks [hinted]`: how many tests for uniqueness make a puzzle of 15 by 15, perhaps with
// its loop as the hint.
// - `listing unique|ordered`: the solutions of those puzzles, up to two each. Its seconds are the
// median.
// - `roster first|conflict`: the proof that a roster has no solution, or the size of the reason.
// - `optimum MODEL SECONDS`: the best cost of a large model. It prints the bound in place of the
// nodes.
// - `sooner MODEL SECONDS`: that cost, and the microseconds in which one thread and two reach it.
#include <algorithm>
#include <array>
#include <backtrack/backtrack.hpp>
#include <backtrack/constraints.hpp>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "models/grid_models.hpp"
#include "models/large_models.hpp"

namespace {

namespace cp = backtrack::cp;

std::uint64_t nodes = 0;
using seconds = std::chrono::duration<double>;

std::int64_t job_shop(const std::string& file, bool has_global, backtrack::options settings) {
  std::ifstream in{file};
  while (in.peek() == '#') in.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  std::size_t jobs = 0;
  std::size_t machines = 0;
  in >> jobs >> machines;
  std::vector<std::pair<std::size_t, int>> tasks(jobs * machines);
  int horizon = 0;
  for (auto& [machine, duration] : tasks) {
    in >> machine >> duration;
    horizon += duration;
  }
  cp::model m;
  const auto start = m.variables(tasks.size(), 0, horizon);
  std::vector<std::vector<cp::variable>> starts(machines);
  std::vector<std::vector<int>> durations(machines);
  std::vector<cp::expression> ends;
  for (std::size_t i = 0; const auto& [machine, duration] : tasks) {
    for (std::size_t j = 0; j < starts[machine].size() && !has_global; ++j)
      m.require(start[i] + duration <= starts[machine][j] ||
                starts[machine][j] + durations[machine][j] <= start[i]);
    starts[machine].push_back(start[i]);
    durations[machine].push_back(duration);
    const cp::expression end = start[i++] + duration;
    i % machines == 0 ? ends.push_back(end) : m.require(end <= start[i]);
  }
  for (std::size_t i = 0; i < machines && has_global; ++i)
    m.require(cp::no_overlap(starts[i], durations[i]));
  m.objective(cp::max(ends));
  settings.time_limit = std::chrono::seconds{60};
  settings.ordered = false;
  const auto best = backtrack::minimize(m, settings);
  nodes = best.stats.nodes;
  return best.complete() ? cp::model::cost(*best.value) : 0;
}

constexpr std::size_t side = 17;  // of a slitherlink, with a margin

/// It grows by cells that touch it in one place, and by few sides.
std::vector<bool> winding_region(std::mt19937& random) {
  std::vector<bool> is_inside(side * side);
  is_inside[side * side / 2] = true;
  for (int tries = 0; tries < 20'000; ++tries) {
    const std::size_t row = 1 + random() % (side - 2);
    const std::size_t i = row * side + 1 + random() % (side - 2);
    const std::array ring{i - side, i - side + 1, i + 1, i + side + 1,
                          i + side, i + side - 1, i - 1, i - side - 1};
    int changes = 0;
    int sides = 0;
    for (std::size_t j = 0; j < ring.size(); ++j) {
      changes += is_inside[ring[j]] != is_inside[ring[(j + 1) % 8]] ? 1 : 0;
      sides += j % 2 == 0 && is_inside[ring[j]] ? 1 : 0;
    }
    if (changes == 2 && sides == 1) is_inside[i] = true;
  }
  return is_inside;
}

/// It starts from a random loop with all its digits, and loses those that it can do without.
/// `ask` sees each puzzle that is tested.
std::int64_t slitherlinks(const std::function<void(const cp::model&)>& ask,
                          bool is_hinted = false) {
  std::mt19937 random{1};
  const std::vector<bool> is_inside = winding_region(random);
  constexpr int corners = side - 1;
  models::grid_edges grid{corners};
  cp::model& rules = grid.m;
  std::vector<std::pair<cp::variable, int>> digits;
  for (int corner = 0; corner < corners * (corners - 1); ++corner) {
    if (corner % corners == corners - 1) continue;
    const int last = corner + corners + 1;
    const int with_border = last + corner / corners + 1;
    const auto cell = static_cast<std::size_t>(with_border);
    int digit = 0;
    for (const std::size_t next : {cell - side, cell - 1, cell + 1, cell + side})
      digit += is_inside[cell] != is_inside[next] ? 1 : 0;
    rules.require(digits.emplace_back(rules.variable(0, 3), digit).first ==
                  grid.between(corner, corner + 1) + grid.between(corner, last - 1) +
                      grid.between(corner + 1, last) + grid.between(last - 1, last));
  }
  rules.require(cp::single_loop(grid.chosen, grid.edges));
  cp::model drawn = rules;
  for (const auto& [sides, digit] : digits) drawn.require(sides == digit);
  if (is_hinted) rules.hint(backtrack::first(drawn).value.value());

  std::int64_t tests = 0;
  std::ranges::shuffle(digits, random);
  std::vector<bool> is_given(digits.size(), true);
  for (std::size_t gone = 0; gone < digits.size(); ++gone, ++tests) {
    is_given[gone] = false;
    cp::model puzzle = rules;
    for (std::size_t i = 0; i < digits.size(); ++i) {
      if (is_given[i]) puzzle.require(digits[i].first == digits[i].second);
    }
    const auto counted = backtrack::count(puzzle, {.solution_limit = 2});
    nodes += counted.stats.nodes;
    ask(puzzle);
    is_given[gone] = counted.value > 1;
  }
  return tests;
}

/// Twelve people have two weeks of three shifts, or 0 for a day off. Too many of them want the
/// second weekend.
std::int64_t roster(bool wants_reason) {
  cp::model m;
  std::vector<std::vector<cp::variable>> days(14);
  for (auto& day : days) {
    day = m.variables(12, 0, 3);
    for (const int shift : {1, 2, 3})
      m.require(cp::occurrences(day, shift) >= (shift == 3 ? 2 : 3));
  }
  for (std::size_t person = 0; person < 12; ++person) {
    std::vector<cp::variable> own;
    own.reserve(days.size());
    for (const auto& day : days) own.push_back(day[person]);
    for (std::size_t day = 1; day < 14; ++day)
      m.require(implies(own[day - 1] == 3, own[day] == 0 || own[day] == 3));
    for (std::size_t day = 0; day + 6 <= 14; ++day)
      m.require(cp::occurrences(std::span{own}.subspan(day, 6), 0) >= 1);
    m.require(own[person % 7] == 0);
    if (person < 7) m.require(own[12] == 0 || own[13] == 0);
    if (person > 9) m.require(own[12] == 0 && own[13] == 0);
  }
  if (!wants_reason) {
    const auto found = backtrack::first(m);
    nodes = found.stats.nodes;
    return found.value ? 1 : 0;
  }
  const auto found = cp::conflict(m);
  nodes = found.stats.nodes;
  return std::ssize(found.value);
}

void list_slitherlinks(bool is_ordered) {
  std::vector<seconds> times;
  std::uint64_t solutions = 0;
  slitherlinks([&](const cp::model& puzzle) {
    const auto listed = backtrack::for_each(puzzle, [](const cp::assignment& /*any*/) {},
                                            {.solution_limit = 2, .ordered = is_ordered});
    solutions += listed.value;
    times.push_back(listed.stats.elapsed);
  });
  times.erase(times.begin(), times.end() - 75);  // those with few digits
  std::ranges::sort(times);
  std::cout << solutions << ' ' << nodes << ' ' << times[times.size() / 2].count() << '\n';
}

cp::model large_model(const std::string& name) {
  models::large_models make{1};
  return name == "knapsack"     ? make.knapsack(1000)
         : name == "cover"      ? make.set_cover(200, 1000)
         : name == "assignment" ? make.assignment(100)
         : name == "deliveries" ? make.deliveries(60, 6)
         : name == "shop"       ? make.flexible_job_shop(20, 12)
                                : make.roster(30);
}

void optimum(const cp::model& m, seconds limit) {
  const auto best = backtrack::minimize(m, {.time_limit = limit});
  std::cout << cp::model::cost(best.value.value()) << ' ' << best.bound.value() << ' '
            << best.stats.elapsed.count() << '\n';
}

void sooner(const cp::model& m, seconds limit) {
  std::chrono::microseconds reached{};
  const auto search = [&](const backtrack::options& settings) {
    const auto start = std::chrono::steady_clock::now();
    return backtrack::minimize(m, settings, {.on_better = [&](const cp::assignment& /*best*/) {
                                 reached = std::chrono::duration_cast<std::chrono::microseconds>(
                                     std::chrono::steady_clock::now() - start);
                               }});
  };
  const auto alone = search({.time_limit = limit});
  std::cout << m.cost(alone.value.value()) << ' ' << reached.count() << ' ';
  const auto helped = search({.threads = 2, .solution_limit = alone.stats.solutions});
  if (m.cost(helped.value.value()) != m.cost(*alone.value))
    throw std::logic_error{"two threads have another answer"};
  std::cout << reached.count() << '\n';
}

void run(const std::vector<std::string>& words) {
  if (words.at(0) == "optimum")
    return optimum(large_model(words.at(1)), seconds{std::stod(words.at(2))});
  if (words[0] == "sooner")
    return sooner(large_model(words.at(1)), seconds{std::stod(words.at(2))});
  if (words[0] == "listing") return list_slitherlinks(words.at(1) == "ordered");
  const auto start = std::chrono::steady_clock::now();
  const std::int64_t answer =
      words[0] == "job_shop" ? job_shop(words.at(1), words.at(2) == "no_overlap",
                                        {.threads = std::stoi(words.at(3)),
                                         .checkpoint = {words.size() > 4 ? words[4] : ""}})
      : words[0] == "roster" ? roster(words.at(1) == "conflict")
                             : slitherlinks([](const cp::model& /*any*/) {}, words.size() > 1);
  std::cout << answer << ' ' << nodes << ' '
            << seconds{std::chrono::steady_clock::now() - start}.count() << '\n';
}

}  // namespace

int main(int argc, char** argv) { run({argv + 1, argv + argc}); }
