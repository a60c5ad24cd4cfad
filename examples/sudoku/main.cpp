// sudoku [FILE]: solves each puzzle in a file.
#include <backtrack/cli.hpp>
#include <ostream>
#include <string>

#include "format.hpp"
#include "reader.hpp"
#include "sudoku.hpp"

int main(int argc, char** argv) {
  namespace cli = backtrack::cli;
  std::string format = "line";
  cli::command command{
      "sudoku", "Solves 9 by 9 sudokus. `--count --limit 2` checks that a solution is unique."};
  command.file_argument();
  command.ignore_in_checkpoints({"format"});
  command.accept_any_build();
  command.choice("format", format, {"line", "grid"}, "how to print a solution");

  const auto answer = [&](const grids::grid& written) {
    const sudoku::puzzle given{sudoku::clues_of(written)};
    const auto print = [&](std::ostream& out, const sudoku::puzzle::state& s) {
      if (command.draws_tree()) return sudoku::describe(out, given, s);
      if (format == "grid") return sudoku::draw(out, sudoku::digits_of(s.cells));
      out << sudoku::digits_of(s.cells) << '\n';
    };
    command.solve(given, print, {.usual = cli::question::first, .none = "no solution"});
  };
  return command.run(argc, argv, [&] {
    command.input().treat_spaces_as(cli::spaces::nothing);
    grids::reader puzzles{command.input(), sudoku::file_format};
    command.for_each_problem([&] { return puzzles.next(); }, answer);
  });
}
