// The standard command line for any puzzle.
#pragma once

#include <concepts>
#include <filesystem>
#include "backtrack/trace.hpp"

#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/line_reader.hpp"
#include "backtrack/cli/text.hpp"

namespace backtrack::cli {

/// All of `main` for a puzzle with no input of its own: `return cli::run(argc, argv, p, print);`.
/// `print(std::ostream&, state)` writes a state with its line end.
template <detail::offered_problem P, std::copy_constructible Print>
int run(int argc, const char* const* argv, const P& p, Print print) {
  command puzzle{std::filesystem::path{argc > 0 ? argv[0] : "puzzle"}.filename().string(),
                 "Lists the solutions."};
  return puzzle.run(argc, argv, [&] { puzzle.solve(p, print); });
}

}  // namespace backtrack::cli
