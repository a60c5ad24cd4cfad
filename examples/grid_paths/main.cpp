// Reads n, and counts the paths between opposite corners of a grid of n × n vertices.
#include <backtrack/count.hpp>
#include <iostream>

#include "grid_paths.hpp"

int main() {
  int n = 0;
  if (!(std::cin >> n) || !(std::cin >> std::ws).eof() || n < 1 || n > grid_paths::largest) {
    std::cerr << "The input must be one number from 1 to " << grid_paths::largest << ".\n";
    return 1;
  }
  const backtrack::options settings{.threads = backtrack::all_cores, .memory_limit = 4ULL << 30};
  std::cout << backtrack::count(grid_paths{n}, settings).value << '\n';
}
