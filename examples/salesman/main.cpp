// salesman [FILE]: finds the shortest tour that keeps to the time windows.
#include <backtrack/cli.hpp>
#include <ostream>
#include <vector>

#include "reader.hpp"
#include "salesman.hpp"

namespace salesman {
namespace {

/// For a picture of the tree.
void describe(std::ostream& out, const timetable& plan, const tours::trip& t) {
  out << "at city " << plan.name[t.at] << ", at time " << format_time(t.time)
      << "\nthe tour costs at least " << format_time(t.bound) << "\nstill to visit:";
  for (const city each : t.to_visit) out << ' ' << plan.name[each];
}

}  // namespace
}  // namespace salesman

int main(int argc, char** argv) {
  using namespace salesman;
  backtrack::cli::command command{
      "salesman", "Finds the shortest tour that reaches each city within its time window."};
  command.file_argument();
  command.accept_any_build();
  command.show_costs_in(1.0 / ticks_in_one);
  const auto strategies = command.offer_strategies(backtrack::beam{}, backtrack::best_first{},
                                                   backtrack::cli::depth_first{});

  return command.run(argc, argv, [&] {
    const timetable plan{reader{command.input()}.read()};
    // An answer comes with its moves. A node of --tree has none.
    const auto print = [&](std::ostream& out, const tours::trip& t,
                           const std::vector<city>& tour = {}) {
      if (command.draws_tree()) return describe(out, plan, t);
      out << format_time(t.bound) << '\n' << plan.name[t.at];
      for (const city next : tour) out << ' ' << plan.name[next];
      out << '\n';
    };
    if (!command.minimize(tours{plan}, strategies, print)) command.out() << "no tour\n";
  });
}
