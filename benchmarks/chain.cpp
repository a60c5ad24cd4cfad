// chain DEPTH: counts the one solution at the end of a chain, for its time and memory.
#include <backtrack/count.hpp>
#include <backtrack/make_problem.hpp>
#include <iostream>
#include <range/v3/view/iota.hpp>
#include <string>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const auto chain = backtrack::make_problem(
      std::stoi(argv[1]), [](int) { return ranges::views::iota(0, 1); },
      [](int, int) { return true; }, [](int& left, int) { --left; },
      [](int left) { return left == 0; });
  std::cout << backtrack::count(chain, {.threads = backtrack::all_cores}).value << '\n';
}
