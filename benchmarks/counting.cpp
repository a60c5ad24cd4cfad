// counting WORK SIZE: counts a model that has far too many solutions to list, and prints the last
// digits of the answer, the nodes and the seconds.
#include <backtrack/count.hpp>
#include <backtrack/sample.hpp>
#include <functional>
#include <iostream>
#include <map>
#include <string>

#include "models/counted_models.hpp"

namespace {

using backtrack::big_count;
using backtrack::result;
namespace cp = backtrack::cp;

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
  const std::map<std::string, std::function<cp::model(int)>> counted{
      {"colourings", [](int side) { return grid_colourings(side); }},
      {"shuffled", [](int side) { return grid_colourings(side, 1); }},
      {"dominoes", [](int side) { return domino_tilings(side); }},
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
