// The standard command line for any puzzle.
#pragma once

#include <concepts>
#include <filesystem>

#include "backtrack/cli/command.hpp"
#include "backtrack/cli/errors.hpp"
#include "backtrack/cli/line_reader.hpp"
#include "backtrack/cli/text.hpp"

namespace backtrack::cli {

/// All of `main` for a puzzle with no input of its own: `return cli::run(argc, argv, p, print);`.
/// `print(std::ostream&, state)` writes a state with its line end.
template <detail::offered_problem P, std::copy_constructible Print>
int run(int argc, const char* const* argv, const P& p, Print print) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    command puzzle{std::filesystem::path{argc > 0 ? argv[0] : "puzzle"}.filename().string(),
                   "Lists the solutions."};
    puzzle.omit_flags({"improvements"});
    return puzzle.run(argc, argv, [&] { puzzle.solve(p, print); });
  } else {
    return 2;
  }
}

}  // namespace backtrack::cli
