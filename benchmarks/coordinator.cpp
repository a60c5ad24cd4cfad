// How many pieces a second rank 0 can serve. Run it on two ranks.
//
// Rank 1 reports that it is idle as soon as it gets a piece, and neither rank searches or sleeps.
// The time includes the round trip, so a coordinator with many askers would serve more.
#include <backtrack/mpi.hpp>
#include <iostream>

#include "queens/masks.hpp"

namespace {

namespace detail = backtrack::detail;

constexpr std::size_t pieces = 100'000;

void serve(detail::channel& link) {
  const backtrack::options settings;
  const queens::masks problem{17};
  const detail::each_once weight;
  detail::sum_question asked{problem, weight, settings};
  const std::unique_ptr<detail::worker> idle = asked.make_worker();
  const detail::stop_monitor timer{asked.limits, settings};
  detail::run_tracker tracker{asked, timer};
  detail::coordinator rank_zero{link, asked, tracker, timer};
  detail::runner search{asked, *idle, timer, detail::unlimited};
  std::vector<detail::piece> open;
  for (std::size_t i = pieces + 1; i-- > 0;) open.push_back({{3, 1, 4, 1, 5, 2, 0, i}, 7, i + 1});
  search.add(open);  // one more than it gives away, since a rank keeps its last
  const detail::seconds start = timer.elapsed();
  while (rank_zero.poll(search)) {
  }
  std::cout << static_cast<long>(pieces / (timer.elapsed() - start).count()) << '\n';
}

void ask(detail::channel& link) {
  for (detail::report idle; idle.pieces_taken < pieces;) {
    const std::optional<detail::message> order = link.poll();
    if (!order || !order->text.starts_with("take")) continue;
    idle.state.found.total = detail::pack_integer(++idle.pieces_taken * 1'000'003);
    link.send(0, encode(idle));
  }
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  {
    detail::channel link{MPI_COMM_WORLD};
    if (link.size() != 2) MPI_Abort(MPI_COMM_WORLD, 2);
    link.rank() == 0 ? serve(link) : ask(link);
  }
  MPI_Finalize();
}
