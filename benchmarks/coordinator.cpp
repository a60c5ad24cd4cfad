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

void serve(detail::channel& mail) {
  const backtrack::options settings;
  const queens::masks problem{17};
  detail::summing_question asked{problem, detail::each_once{}, settings, {}};
  detail::summing_worker lead{asked};
  const detail::alarm timer{asked.shared(), settings};
  detail::logbook book{asked, timer};
  detail::coordinator centre{mail, asked, book};
  detail::runner search{asked, lead, detail::unlimited};
  std::vector<detail::piece> open;
  for (std::size_t i = pieces + 1; i-- > 0;) open.push_back({{3, 1, 4, 1, 5, 2, 0, i}, 7, i + 1});
  search.add(open);  // one more than it lends, since a rank keeps its last
  const detail::seconds start = timer.elapsed();
  while (centre.tend(search)) {
  }
  std::cout << static_cast<long>(pieces / (timer.elapsed() - start).count()) << '\n';
}

void ask(detail::channel& mail) {
  for (detail::report idle; idle.pieces_taken < pieces;) {
    const std::optional<detail::letter> order = mail.poll();
    if (!order || !order->text.starts_with("take")) continue;
    idle.state.found.total = std::to_string(++idle.pieces_taken * 1'000'003);
    mail.send(0, encode(idle));
  }
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  {
    detail::channel mail{MPI_COMM_WORLD};
    if (mail.size() != 2) MPI_Abort(MPI_COMM_WORLD, 2);
    mail.rank() == 0 ? serve(mail) : ask(mail);
  }
  MPI_Finalize();
}
