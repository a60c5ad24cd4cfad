// audit_flatzinc FILE SECONDS EFFORT: solves a FlatZinc model for that long, and then searches
// again under the audit, which knows the best solution. It ends with status 1 if a check fails.
#include <backtrack/backtrack.hpp>
#include <fstream>
#include <iostream>
#include <iterator>

#include "../../minizinc/parser.hpp"
#include "../../minizinc/translation.hpp"
#include "support/learning_audit.hpp"

namespace {

namespace cp = backtrack::cp;

void run(const std::string& text, double seconds, std::uint64_t effort) {
  const flatzinc::file whole = flatzinc::parser::read(text);
  const flatzinc::bounds ranges{whole};
  const cp::model m = flatzinc::translation{whole, ranges, false, true, 0}.model;
  const backtrack::options settings{.time_limit = std::chrono::duration<double>{seconds},
                                    .memory_limit = std::size_t{4} << 30};
  const bool maximizes = whole.wanted == flatzinc::goal::maximize;
  const auto best = maximizes ? backtrack::maximize(m, backtrack::restarts{}, settings)
                              : backtrack::minimize(m, backtrack::restarts{}, settings);
  std::vector<std::int64_t> values;
  if (best.value) values = cp::detail::hooks::solution_of(cp::assignment{*best.value})->values;

  testing::coverage seen;
  testing::audit(m, seen).keep(values, 2, effort, !best.value ? 0 : maximizes ? -1 : 1);
  if (!best.value && best.complete()) std::cout << "no solution, ";
  std::cout << "clauses " << seen.clauses << ", explanations "
            << seen.of("").explained + seen.of("").fallbacks << ", undecided " << seen.undecided
            << (best.value ? ", with a known solution\n" : "\n");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument{"usage: audit_flatzinc FILE SECONDS EFFORT"};
  std::ifstream file{argv[1], std::ios::binary};
  run({std::istreambuf_iterator<char>{file}, {}}, std::stod(argv[2]), std::stoull(argv[3]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
