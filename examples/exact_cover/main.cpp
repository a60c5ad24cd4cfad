// exact_cover [FILE]: lists or counts the solutions of a problem in the DLX format.
#include <algorithm>
#include <backtrack/cli.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "exact_cover.hpp"
#include "reader.hpp"

namespace exact_cover {
namespace {

void answer(backtrack::cli::command& command) {
  const instance given =
      reader{command.input(), [&](const std::string& text) { command.warn(text); }}.read();
  // The options in the order of the file, a line each, and an empty line.
  const auto print = [&](std::ostream& out, const covers::state& s) {
    std::vector<index> cells = s.chosen;
    std::ranges::sort(cells);
    for (const index cell : cells) out << given.options[s.table.option_of(cell)].text << '\n';
    out << '\n';
  };
  command.solve(covers{given}, print);
}

}  // namespace
}  // namespace exact_cover

int main(int argc, char** argv) {
  backtrack::cli::command command{
      "exact_cover", "Chooses options so that each primary item is used exactly once."};
  command.file_argument();
  command.omit_flags({"improvements"});
  return command.run(argc, argv, [&] { exact_cover::answer(command); });
}
