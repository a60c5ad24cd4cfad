// colouring [FILE]: finds the fewest colours for a DIMACS graph.
#include <backtrack/cli.hpp>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "clique.hpp"
#include "colouring.hpp"
#include "reader.hpp"

namespace colouring {
namespace {

/// Any clique is a true bound, so this search is cut short by a number of nodes. Unlike a time,
/// that gives the same clique, and so the same tree, to every shard and every resumed run.
std::vector<vertex> large_clique(const graph& g) {
  const std::uint64_t nodes = 20'000'000 / (g.size() + 100);
  return backtrack::maximize(cliques{g}, {.node_limit = nodes}).value.value().members;
}

void answer(backtrack::cli::command& command) {
  const graph g =
      reader{command.input(), [&](const std::string& text) { command.warn(text); }}.read();
  const auto print = [&](std::ostream& out, const colourings::state& s) {
    out << s.painted.colours() << '\n';
    for (vertex v = 0; v < g.size(); ++v) {
      if (s.painted.colour_of(v) != partial_colouring::none)
        out << v + 1 << ' ' << s.painted.colour_of(v) + 1 << '\n';
    }
  };
  const colourings problem{g, large_clique(g)};
  // The first colouring takes no backtracking, so there is one to print however short the limits.
  command.minimize(problem, print, backtrack::first(problem).value);
}

}  // namespace
}  // namespace colouring

int main(int argc, char** argv) {
  backtrack::cli::command command{
      "colouring", "Colours a DIMACS graph with the fewest colours, so that neighbours differ."};
  command.file_argument();
  command.omit_flags({"count", "first", "limit", "sample"});
  return command.run(argc, argv, [&] { colouring::answer(command); });
}
