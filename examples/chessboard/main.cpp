// chessboard [FILE]: answers each case of a POJ-1321 file.
#include <backtrack/cli.hpp>
#include <ostream>

#include "chessboard.hpp"
#include "picture.hpp"
#include "reader.hpp"

int main(int argc, char** argv) {
  namespace cli = backtrack::cli;
  cli::command command{
      "chessboard",
      "Counts the ways to put k pieces on the # cells of a board, no two in a row or column."};
  command.file_argument();
  command.accept_any_build();

  const auto answer = [&](const chessboard::rooks& model) {
    if (command.only_counts(cli::question::count)) {
      command.count(model);
    } else {
      const chessboard::drawn_rooks drawn{model};
      const auto print = [&](std::ostream& out, const auto& board) { drawn.draw(out, board); };
      command.solve(drawn, print, {.usual = cli::question::count, .none = "no solution"});
    }
  };
  return command.run(argc, argv, [&] {
    chessboard::reader cases{command.input()};
    command.for_each_problem([&] { return cases.next(); }, answer);
  });
}
