// What every question of `command` has in common: `--tree`, `--verify`, `--estimate`, and printing.
#pragma once

#include <concepts>
#include <ostream>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/cli/program.hpp"
#include "backtrack/tree.hpp"

namespace backtrack::cli {

class command_base : public program {
 public:
  using program::program;

 protected:
  static constexpr auto once = [](const auto& /*state*/) { return 1; };

  /// Does what `--tree`, `--verify` or `--estimate` asks for, and says whether any was given.
  template <problem P, detail::offered_function Print, std::invocable<options> Search>
  bool look(const P& p, const Print& print, Search search) {
    if (!draws_tree()) return examine(p, once, search);
    write_tree(trace_tree(p, print, wanted().tree_nodes.value_or(default_tree_nodes)));
    return true;
  }

  /// The same, for a problem whose states can't be printed.
  template <problem P, detail::offered_function Weight, std::invocable<options> Search>
  bool examine(const P& p, const Weight& weight, Search search) {
    if (draws_tree()) throw usage_error{"this program can't draw its tree"};
    if (wanted().verify) print_findings(backtrack::verify(p));
    if (wanted().estimate) {
      detail::problem_cursor<P> cursor{p};
      const auto weight_here = [&] { return static_cast<double>(weight(cursor.state())); };
      const bool prunes = detail::has_key<P> || detail::has_cost<P> || detail::has_fewest_moves<P>;
      print_estimate(cursor, weight_here, prunes, [&](const options& trial) {
        const auto tried = search(trial);
        return result<bool>{true, tried.why, tried.stats};
      });
    }
    return only_looks();
  }

  /// A printer that has a third parameter also gets the moves that lead to the solution.
  template <problem P, detail::offered_function Print>
  void print_solution(const P& p, const Print& print, const state_t<P>& solution,
                      const path& where) {
    if constexpr (std::invocable<const Print&, std::ostream&, const state_t<P>&,
                                 std::vector<move_t<P>>>) {
      print(out(), solution, backtrack::moves(p, where));
    } else {
      print(out(), solution);
    }
    screen().answered();
    print_path(where);
  }
};

}  // namespace backtrack::cli
