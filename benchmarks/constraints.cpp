// constraints PUZZLE: solves one of models/constraint_models.hpp, and prints the answer, the nodes
// and the seconds. Like Gecode, it counts a move that fails as a node.
#include <backtrack/count.hpp>
#include <backtrack/restarts.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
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

int generate() {
  std::vector<backtrack::cp::variable> cells;
  const counting_moves empty{models::sudoku_model(cells)};
  return models::generate_sudokus([&](const std::array<int, 81>& clues) {
    counting_moves puzzle = empty;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      if (clues[i] != 0) puzzle.require(cells[i] == clues[i]);
    }
    ++moves_made;
    return backtrack::count(puzzle, {.solution_limit = 2}).value == 1;
  });
}

backtrack::big_count solve(const std::string& puzzle) {
  using namespace models;
  if (puzzle == "golomb")
    return counting_moves::cost(
        *backtrack::minimize(counting_moves{golomb_model(10)}, backtrack::restarts{}).value);
  if (puzzle == "golomb-plain")
    return counting_moves::cost(*backtrack::minimize(counting_moves{golomb_model(10)}).value);
  if (puzzle.starts_with("knights"))
    return backtrack::first(counting_moves{knights_tour_model(std::stoi(puzzle.substr(7)))}).value
               ? 1
               : 0;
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
  return backtrack::count(counting_moves{counted.at(puzzle)()}).value;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto start = std::chrono::steady_clock::now();
  const backtrack::big_count answer = solve(argv[1]);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  std::cout << answer << ' ' << moves_made + 1 << ' ' << took.count() << '\n';
}
