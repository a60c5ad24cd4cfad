// sliding [FILE]: solves each 8-puzzle or 15-puzzle in the fewest moves.
#include <backtrack/cli.hpp>
#include <cstddef>
#include <map>
#include <ostream>
#include <vector>

#include "reader.hpp"
#include "sliding.hpp"

namespace sliding {
namespace {

void draw(std::ostream& out, const goal& target, const puzzle::position& p) {
  for (unsigned cell = 0; cell < target.grid.cells(); ++cell) {
    out << (cell == p.blank ? 0 : target.face[p.tiles[cell]])
        << ((cell + 1) % target.grid.side() == 0 ? '\n' : ' ');
  }
}

void solve(backtrack::cli::command& command, const goal& target, const layout& start) {
  if (!target.is_reachable_from(start)) {
    command.out() << "unsolvable\n";
    // Where the side is even, every layout can reach just one of the two goals.
    if (target.grid.side() % 2 == 0)
      command.warn(target.solved[0] == 0
                       ? "--blank-last solves this puzzle, with the goal 1 2 ... 0"
                       : "without --blank-last it is solved, with the goal 0 1 2 ...");
    return;
  }
  // An answer comes with its moves. A node of --tree has none.
  const auto print = [&](std::ostream& out, const puzzle::position& p,
                         const std::vector<int>& ways = {}) {
    if (command.draws_tree()) return draw(out, target, p);
    out << ways.size() << (ways.empty() ? "" : " ");
    for (const int way : ways) out << directions[static_cast<std::size_t>(way)];
    out << '\n';
  };
  command.shortest(puzzle{target, start}, print);
}

}  // namespace
}  // namespace sliding

int main(int argc, char** argv) {
  bool blank_last = false;
  backtrack::cli::command command{
      "sliding", "Solves 8-puzzles and 15-puzzles in the fewest moves of the blank."};
  command.file_argument();
  command.flag("blank-last", blank_last, "the goal is 1 2 ... 0, and not 0 1 2 ...");

  std::map<unsigned, sliding::goal> goals;  // by side; their tables take a moment to fill
  const auto answer = [&](const grids::grid& written) {
    const sliding::layout start = sliding::layout_of(written);
    const auto side = static_cast<unsigned>(written.side);
    sliding::solve(command, goals.try_emplace(side, side, blank_last).first->second, start);
  };
  return command.run(argc, argv, [&] {
    grids::reader puzzles{command.input(), sliding::file_format};
    command.for_each_problem([&] { return puzzles.next(); }, answer);
  });
}
