// sliding [FILE]: solves each 8-puzzle or 15-puzzle in the fewest moves.
#include <backtrack/cli.hpp>
#include <boost/program_options/options_description.hpp>
#include <cstddef>
#include <iomanip>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "reader.hpp"
#include "sliding.hpp"

namespace sliding {
namespace {

void draw(std::ostream& out, const goal& target, const puzzle::position& p) {
  for (unsigned cell = 0; cell < target.grid.cells(); ++cell) {
    out << std::setw(target.grid.side() == 3 ? 1 : 2)
        << (cell == p.blank ? 0 : target.face[p.tiles[cell]])
        << ((cell + 1) % target.grid.side() == 0 ? '\n' : ' ');
  }
}

/// Every layout can reach half of all layouts, so it may be meant for another goal.
std::string why_unsolvable(const goal& target, const layout& start) {
  std::string text = "this puzzle can't reach the goal";
  for (const unsigned tile : target.solved) text += ' ' + std::to_string(tile);
  const std::size_t side = target.grid.side();
  for (const auto& [how, other] :
       {std::pair{"; it can reach the default goal, 0 1 2 ...", in_order(side, false)},
        {"; --blank-last solves it", in_order(side, true)},
        {"; --goal spiral solves it", spiral(side)}}) {
    if (target.is_reachable_from(other) == target.is_reachable_from(start)) text += how;
  }
  return text;
}

void solve(backtrack::cli::command& command, const goal& target, const layout& start) {
  if (!target.is_reachable_from(start)) {
    command.out() << "unsolvable\n";
    command.warn(why_unsolvable(target, start));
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
  std::string named_goal;
  backtrack::cli::command command{
      "sliding", "Solves 8-puzzles and 15-puzzles in the fewest moves of the blank."};
  command.file_argument();
  command.flag("blank-last", blank_last, "the goal is 1 2 ... 0, and not 0 1 2 ...");
  command.own_options().add_options()(
      "goal", boost::program_options::value(&named_goal)->value_name("TILES"),
      "the goal is `spiral`, or these tiles, row by row");

  sliding::pattern_tables tables;
  const auto answer = [&](const grids::grid& written) {
    const sliding::layout start = sliding::layout_of(written);
    const sliding::layout solved =
        !written.goal.empty() ? sliding::layout_of({written.side, written.goal, written.lines})
        : !named_goal.empty() ? sliding::goal_named(named_goal, written.side)
                              : sliding::in_order(written.side, blank_last);
    sliding::solve(command, {solved, tables}, start);
  };
  return command.run(argc, argv, [&] {
    if (blank_last && !named_goal.empty())
      throw backtrack::cli::usage_error{"choose one of --blank-last and --goal"};
    grids::reader puzzles{command.input(), sliding::file_format};
    command.for_each_problem([&] { return puzzles.next(); }, answer);
  });
}
