// queens_mpi N: counts the solutions of n-queens on all the ranks that mpirun starts.
#include <backtrack/cli.hpp>
#include <backtrack/mpi.hpp>
#include <cstdint>

#include "../queens/symmetric.hpp"

int main(int argc, char** argv) {
  // The command comes first, so that MPI's threads leave the signals to it.
  backtrack::cli::command command{"queens_mpi", "Counts the solutions of n-queens on a cluster."};
  int provided = 0;
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank != 0) command.mute();

  int n = 0;
  command.required_number_argument("N", n, 0, 32);
  const int status = command.run(argc, argv, [&] {
    if (command.asked(backtrack::cli::question::count) != backtrack::cli::question::count ||
        command.is_limited() || command.only_looks()) {
      throw backtrack::cli::usage_error{"this program only counts; queens does the rest"};
    }
    // With the label of `queens N --count`, either program can resume the other's checkpoint.
    backtrack::options settings = command.settings();
    settings.checkpoint.label = "queens N=" + std::to_string(n) + " symmetric";
    const queens::symmetric<std::uint32_t> model{n};
    const auto weight = [model](const auto& board) { return model.weight(board); };
    command.print_count(backtrack::mpi::sum(MPI_COMM_WORLD, model, weight, settings));
  });
  MPI_Finalize();
  return status;
}
