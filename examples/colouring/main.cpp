// colouring [FILE]: finds the fewest colours for a DIMACS graph.
#include <backtrack/cli.hpp>
#include <ostream>
#include <string>
#include <vector>

#include "reader.hpp"
#include "solver.hpp"

namespace colouring {
namespace {

void print_colours(std::ostream& out, int colours, const std::vector<int>& colour) {
  out << colours << '\n';
  for (vertex v = 0; v < colour.size(); ++v) {
    if (colour[v] != partial_colouring::none) out << v + 1 << ' ' << colour[v] + 1 << '\n';
  }
}

/// For a picture of the tree.
void describe(std::ostream& out, const partial_colouring& painted) {
  out << "colours in use: " << painted.colours();
  for (int colour = 0; colour < painted.colours(); ++colour) {
    out << "\ncolour " << colour + 1 << ": vertices";
    for (vertex v = 0; v < painted.colour_by_vertex().size(); ++v) {
      if (painted.colour_of(v) == colour) out << ' ' << v + 1;
    }
  }
}

/// Checkpoints, shards and pictures need one tree, which is the same in every run.
void search_one_tree(backtrack::cli::command& command, const graph& g) {
  const auto print = [&](std::ostream& out, const colourings::state& s) {
    if (command.draws_tree()) return describe(out, s.painted);
    print_colours(out, s.painted.colours(), s.painted.colour_by_vertex());
  };
  const colourings problem{g, large_clique(g, most_neighbours_first(g), nodes_for_clique(g))};
  // The first colouring takes no backtracking, so there is one to print however short the limits.
  command.minimize(problem, print, backtrack::first(problem).value);
}

void answer(backtrack::cli::command& command) {
  const graph g =
      reader{command.input(), [&](const std::string& text) { command.warn(text); }}.read();
  if (command.needs_fixed_tree() || command.only_looks()) return search_one_tree(command, g);

  solver best{g};
  const backtrack::outcome why = best.solve([&] { return command.settings(); },
                                            [&] { command.report_improvement(best.colours()); });
  print_colours(command.out(), best.colours(), best.colour_by_vertex());
  command.report_optimum(why, best.stats(), best.colours(), best.needed());
}

}  // namespace
}  // namespace colouring

int main(int argc, char** argv) {
  backtrack::cli::command command{
      "colouring", "Colours a DIMACS graph with the fewest colours, so that neighbours differ."};
  command.file_argument();
  command.accept_any_build();
  return command.run(argc, argv, [&] { colouring::answer(command); });
}
