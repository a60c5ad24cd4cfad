// What every question of a program has in common: `--tree`, `--verify`, `--estimate`, and printing.
#pragma once

#include <concepts>
#include <vector>
#include "backtrack/backtrack.hpp"
#include "backtrack/detail/cli/program.hpp"
#include "backtrack/detail/tree/record_search.hpp"

namespace backtrack::detail {

inline constexpr auto once = [](const auto& /*state*/) { return 1; };

/// Does what `--tree` asks for, and says whether it was given.
template <problem P, printer_for<P> Print>
bool draw_if_asked(program& run, const P& p, const Print& print, traced search,
                   const char* in_place_of = nullptr,
                   const std::optional<cost_t<P>>& better_than = {}) {
  const request& wanted = run.wanted;
  if (wanted.tree.empty()) return false;
  const trace_options how{wanted.plain_tree ? traced::whole_tree : search,
                          wanted.tree_nodes.value_or(default_tree_nodes), run.cost_unit,
                          wanted.settings.solution_limit};
  run.write_tree(record_search(p, print, how, better_than), in_place_of);
  return true;
}

/// Does what `--verify` or `--estimate` asks for, and says whether either was given.
template <problem P, offered_function Weight, std::invocable<options> Search>
bool examine_if_asked(program& run, const P& p, const Weight& weight, Search search,
                      bool may_be_endless = false) {
  if (!run.wanted.tree.empty()) throw cli::usage_error{"this program can't draw its tree"};
  if (run.wanted.verify) run.print_findings(find_broken_promises(p, may_be_endless));
  if (run.wanted.estimate) {
    problem_cursor<P> cursor{p};
    const auto weight_here = [&] { return static_cast<double>(weight(cursor.state())); };
    run.print_estimate(cursor, weight_here, has_key<P> || has_cost<P> || has_fewest_moves<P>,
                       [&](const options& trial) {
                         const auto tried = search(trial);
                         return result<bool>{true, tried.why, tried.stats};
                       });
  }
  return run.wanted.only_looks();
}

/// A printer that has a third parameter also gets the moves that lead to the solution.
template <problem P, printer_for<P> Print>
void print_solution(program& run, const P& p, const Print& print, const state_t<P>& solution,
                    const path& where) {
  if constexpr (std::invocable<const Print&, std::ostream&, const state_t<P>&,
                               std::vector<move_t<P>>>) {
    print(run.screen.out(), solution, moves_along(p, where));
  } else {
    print(run.screen.out(), solution);
  }
  run.screen.answered();
  run.print_path(where);
}

}  // namespace backtrack::detail
