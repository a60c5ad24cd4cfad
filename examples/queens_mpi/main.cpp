// queens_mpi N: counts the solutions of n-queens on all the ranks that mpirun starts.
#include <backtrack/cli.hpp>
#include <backtrack/mpi.hpp>
#include <cstdint>
#include <string>

#include "../queens/symmetric.hpp"

namespace {

/// Every rank asks this once. Each has its own command line, and none may wait for one that has
/// left.
bool all_ranks_are_ready(bool ready) {
  int all = ready ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  return all == 1;
}

void count(backtrack::cli::command& command, int n) {
  // With the label of `queens N --count`, either program can resume the other's checkpoint.
  backtrack::options settings = command.settings();
  settings.checkpoint.label = "queens N=" + std::to_string(n) + " symmetric";
  const queens::symmetric<std::uint32_t> model{n};
  const auto weight = [model](const auto& board) { return model.weight(board); };
  command.print_count(backtrack::mpi::sum(MPI_COMM_WORLD, model, weight, settings));
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  int n = 0;
  backtrack::cli::command command{"queens_mpi", "Counts the solutions of n-queens on a cluster."};
  command.required_number_argument("N", n, 0, 32);
  command.accept_any_build();
  command.omit_flags({"limit"});  // each solution stands for several
  if (rank != 0) command.mute();

  bool ready = false;
  const int status = command.run(argc, argv, [&] {
    ready = true;
    if (!all_ranks_are_ready(true))
      throw backtrack::cli::usage_error{"another rank has a wrong command line"};
    count(command, n);
  });
  if (!ready) all_ranks_are_ready(false);
  MPI_Finalize();
  return status;
}
