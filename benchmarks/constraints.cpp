// constraints PUZZLE: solves one of models/constraint_models.hpp, and prints the answer, the nodes
// and the seconds. With `_moves` after the name of a count it walks the plain tree, and takes a
// move that fails for a node, as Gecode does.
#include <backtrack/count.hpp>
#include <backtrack/first.hpp>
#include <backtrack/optimize.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <optional>
#include <string>

#include "models/constraint_models.hpp"

namespace {

std::uint64_t moves_made = 0;

struct counting_moves : backtrack::cp::model {
  bool apply(backtrack::cp::assignment& a, const backtrack::move_t<model>& move) const {
    ++moves_made;
    return model::apply(a, move);
  }
};

/// The cost of a solution, for the calls that a derived type would take another way.
std::int64_t asked(const backtrack::result<std::optional<backtrack::cp::assignment>>& found) {
  moves_made = found.stats.nodes - 1;
  return backtrack::cp::model::cost(found.value.value());
}

int generate() {
  std::vector<backtrack::cp::variable> cells;
  const backtrack::cp::model empty = models::sudoku_model(cells);
  return models::generate_sudokus([&](const std::array<int, 81>& clues) {
    backtrack::cp::model puzzle = empty;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      if (clues[i] != 0) puzzle.require(cells[i] == clues[i]);
    }
    const auto counted = backtrack::count(puzzle, {.solution_limit = 2});
    moves_made += counted.stats.nodes;
    return counted.value == 1;
  });
}

backtrack::big_count solve(const std::string& puzzle) {
  using namespace models;
  if (puzzle == "golomb") return asked(backtrack::minimize(golomb_model(10)));
  if (puzzle.starts_with("knights"))
    return asked(backtrack::first(knights_tour_model(std::stoi(puzzle.substr(7))))) + 1;
  if (puzzle == "generator") return generate();
  const std::map<std::string, std::function<cp::model()>> counted{
      {"queens", [] { return queens_model(12); }},
      {"magic", [] { return magic_square_model(4); }},
      {"latin", [] { return latin_square_model(6); }},
      {"intervals", [] { return all_interval_model(11); }},
      {"costas", [] { return costas_model(10); }},
      {"crossword", crossword_model},
      {"nonogram", nonogram_model},
      {"design", block_design_model},
      {"schedule", schedule_model}};
  if (puzzle.ends_with("_moves"))
    return backtrack::count(counting_moves{counted.at(puzzle.substr(0, puzzle.size() - 6))()})
        .value;
  const auto found = backtrack::count(counted.at(puzzle)());
  moves_made = found.stats.nodes - 1;
  return found.value;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto start = std::chrono::steady_clock::now();
  const backtrack::big_count answer = solve(argv[1]);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  std::cout << answer << ' ' << moves_made + 1 << ' ' << took.count() << '\n';
}
