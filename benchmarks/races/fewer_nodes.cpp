// `beam`, `shortest` and `count_by_depth`. The first two need the public inputs in $BACKTRACK_DATA.
#include <backtrack/beam.hpp>
#include <backtrack/count_by.hpp>
#include <backtrack/shortest.hpp>
#include <cstdlib>
#include <fstream>
#include <numeric>

#include "by_hand/by_hand.hpp"
#include "models/fewer_nodes.hpp"
#include "races/race.hpp"
#include "salesman/reader.hpp"
#include "salesman/salesman.hpp"

namespace {

using namespace races;

void add_tour(std::ifstream file) {
  backtrack::cli::line_reader lines{file};
  static const salesman::timetable plan{salesman::reader{lines}.read()};
  static const salesman::tours tours{plan};
  const auto prove = [](int threads) {
    return backtrack::minimize(tours, backtrack::beam{}, {.threads = threads}).bound.value();
  };
  race("n100w60", "655000000",
       {{"recursion", [] { return by_hand::shortest_tour(tours); }},
        {"backtrack", [=] { return prove(1); }},
        {"two threads", [=] { return prove(2); }}});
}

/// The second, fifth and thirteenth, which take a few tens of millions of nodes together.
void add_puzzles(std::ifstream file) {
  static std::vector<models::fifteen> puzzles;
  for (int line = 1; line <= 13; ++line) {
    std::array<unsigned, 16> tiles{};
    for (unsigned& tile : tiles) file >> tile;
    if (line == 2 || line == 5 || line == 13) puzzles.emplace_back(tiles);
  }
  const auto all = [](const auto& solve) {
    return [=] {
      return std::transform_reduce(puzzles.begin(), puzzles.end(), std::size_t{0}, std::plus{},
                                   solve);
    };
  };
  const auto on = [](int threads) {
    return [=](const models::fifteen& p) {
      return backtrack::shortest(p, {.threads = threads}).path.size();
    };
  };
  const auto by_hand = [](const models::fifteen& p) {
    return static_cast<std::size_t>(by_hand::fewest_moves(p));
  };
  const auto in_lanes = [](const models::fifteen& p) {
    return backtrack::shortest(models::fifteen_for_lanes{p}).path.size();
  };
  race("Korf", "157",
       {{"recursion", all(by_hand)},
        {"lanes", all(in_lanes)},
        {"backtrack", all(on(1))},
        {"two threads", all(on(2))}});
}

[[maybe_unused]] const bool fewer_nodes_registered = [] {
  const auto by_size = [] {
    const std::vector<big_count> counts =
        backtrack::count_by_depth(models::independent_sets{}).value;
    return std::accumulate(counts.begin(), counts.end(), big_count{});
  };
  race("independent sets", "660647962955",
       {{"backtrack", by_size}, counting(models::independent_sets{}, "count")});  // OEIS A006506
  if (const char* const data = std::getenv("BACKTRACK_DATA")) {
    add_tour(std::ifstream{std::string{data} + "/time_windows/n100w60.001.txt"});
    add_puzzles(std::ifstream{std::string{data} + "/fifteen/korf100.txt"});
  }
  return true;
}();

}  // namespace
