// latin_square [FILE]: completes a Latin square, or a sudoku of any size.
#include <backtrack/cli.hpp>
#include <cstddef>
#include <iomanip>
#include <ostream>
#include <string>
#include <utility>

#include "latin_square.hpp"
#include "reader.hpp"

namespace latin_square {
namespace {

namespace cli = backtrack::cli;

std::size_t box_side_for(std::size_t order) {
  std::size_t side = 1;
  while (side * side < order) ++side;
  if (side * side != order)
    throw cli::usage_error{"--boxes needs an order such as 4, 9 or 16, not " +
                           std::to_string(order)};
  return side;
}

void answer(cli::command& command, bool has_boxes) {
  const written_square given = read_square(command.input());
  const completion puzzle{given.numbers, has_boxes ? box_side_for(given.numbers.size()) : 0};

  bool is_first = true;
  const auto print = [&](std::ostream& out, const cp::assignment& values) {
    if (!std::exchange(is_first, false) && !command.draws_tree()) out << '\n';
    for (const auto& row : puzzle.rows) {
      for (const cp::variable& cell : row) {
        if (command.draws_tree()) out << std::setw(static_cast<int>(given.symbols.back().size()));
        out << (values.is_set(cell) ? given.symbols[static_cast<std::size_t>(values[cell] - 1)]
                                    : ".");
        out << (&cell == &row.back() ? '\n' : ' ');
      }
    }
  };
  command.solve(puzzle.model, backtrack::restarts{}, print,
                {.usual = cli::question::first, .none = "no solution"});
}

}  // namespace
}  // namespace latin_square

int main(int argc, char** argv) {
  bool has_boxes = false;
  backtrack::cli::command command{
      "latin_square", "Completes a Latin square, in which no row or column has a symbol twice."};
  command.file_argument();
  command.flag("boxes", has_boxes, "nor does a box, as in a sudoku");
  command.accept_any_build();
  return command.run(argc, argv, [&] { latin_square::answer(command, has_boxes); });
}
