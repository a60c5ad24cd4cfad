// A program whose own flags are named like standard ones.
#include <backtrack/cli.hpp>

int main(int argc, char** argv) {
  int seed = 0;
  bool stats = false;
  backtrack::cli::command command{"own_flags", "Prints its flags."};
  command.number("seed", seed, 0, 9, "a digit");
  command.flag("stats", stats, "a switch");
  return command.run(argc, argv, [&] {
    command.out() << "seed " << seed << ", stats " << stats << '\n';
    if (command.only_counts()) command.print_count({2});
  });
}
