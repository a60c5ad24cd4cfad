// counting WORK SIZE: counts a model that has far too many solutions to list, and prints the last
// digits of the answer, the nodes and the seconds.
#include <backtrack/count.hpp>
#include <backtrack/sample.hpp>
#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <string>

#include "by_hand/by_hand.hpp"
#include "models/boards.hpp"
#include "models/counted_models.hpp"
#include "models/grid_models.hpp"

namespace {

using backtrack::big_count;
using backtrack::result;
namespace cp = backtrack::cp;

result<big_count> timed(std::uint64_t (*count)(const exact_cover::instance&),
                        const exact_cover::instance& given) {
  const auto start = std::chrono::steady_clock::now();
  result<big_count> made{count(given)};
  made.stats.elapsed = std::chrono::steady_clock::now() - start;
  return made;
}

result<big_count> answer(const std::string& work, int n) {
  using namespace models;
  if (work == "keyed") return backtrack::count(keyed_colourings{n});
  if (work == "samples") {
    const auto drawn = backtrack::sample(grid_colourings(n), 1000, 1);
    return {drawn.value.size(), drawn.why, drawn.stats};
  }
  if (work == "marginals") {
    const auto weighed = cp::marginals(minesweeper(n));
    return {weighed.value.total, weighed.why, weighed.stats};
  }
  if (work == "tetrominoes_by_hand") return timed(by_hand::tilings, tetrominoes(n));
  if (work == "pentominoes_by_hand") return timed(by_hand::dancing_links, pentominoes(n));
  if (work == "kings_by_number") {
    const kings board{n};
    const auto table = backtrack::count_by(board.m, cp::sum(board.cells));
    return {table.value.rbegin()->second, table.why, table.stats};
  }
  if (work == "distinct_kings") {
    const kings board{n};
    return cp::count_distinct(board.m, board.cells, board.symmetries);
  }
  if (work == "distinct_queens") {
    const constrained_queens board{n};
    return cp::count_distinct(board.m, board.columns, board.symmetries);
  }
  if (work == "possible_values") {
    const configurator product{n};
    const auto found = cp::possible_values(product.m, product.options);
    result<big_count> values{0, found.why, found.stats};
    for (const auto& each : found.value) values.value += each.size();
    return values;
  }
  const std::map<std::string, std::function<cp::model(int)>> counted{
      {"colourings", [](int side) { return grid_colourings(side); }},
      {"shuffled", [](int side) { return grid_colourings(side, 1); }},
      {"dominoes", [](int side) { return domino_tilings(side); }},
      {"paths", corner_paths},
      {"cycles", hamiltonian_cycles},
      {"spanning_trees", spanning_trees},
      {"tetrominoes", [](int side) { return covers(tetrominoes(side)); }},
      {"pentominoes", [](int height) { return covers(pentominoes(height)); }},
      {"kings", [](int side) { return kings{side}.m; }},
      {"queens", [](int side) { return constrained_queens{side}.m; }},
      {"derangements", derangements},
      {"matrices", [](int side) { return balanced_matrices(side); }},
      {"minesweeper", minesweeper},
      {"path", [](int size) { return tree_colourings(size, true); }},
      {"tree", [](int size) { return tree_colourings(size, false); }}};
  return backtrack::count(counted.at(work)(n));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const result<big_count> counted = answer(argv[1], std::stoi(argv[2]));
  std::cout << counted.value % 1'000'000'000'000'000'000 << ' ' << counted.stats.nodes << ' '
            << counted.stats.elapsed.count() << '\n';
}
