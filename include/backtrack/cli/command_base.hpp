// What every question of `command` has in common: `--tree`, `--verify`, `--estimate`, and printing.
#pragma once

#include <concepts>
#include <ostream>
#include <string>
#include <vector>

#include "backtrack/backtrack.hpp"
#include "backtrack/cli/program.hpp"
#include "backtrack/trace.hpp"

namespace backtrack::cli {

class command_base : public program {
 public:
  using program::program;

 protected:
  static constexpr auto once = [](const auto& /*state*/) { return 1; };

  /// Does what `--tree` asks for, and says whether it was given. `in_place_of` names the search
  /// that the program would make, if that is another.
  template <problem P, detail::offered_function Print>
  bool draw(const P& p, const Print& print, traced search, const char* in_place_of = nullptr,
            const aim<P>& target = {}) {
    static_assert(detail::printer_for<Print, P>,
                  "backtrack: a printer must be `void print(std::ostream&, const state&)`.");
    if (!draws_tree()) return false;
    if constexpr (detail::printer_for<Print, P>) {
      search_trace made = detail::record_search(p, print, detail::labelling::problems_own,
                                                trace_options_for(search), target.better_than);
      if (in_place_of != nullptr)
        made.description +=
            std::string{" The program would use "} + in_place_of + ", which no one tree can show.";
      write_tree(made);
    }
    return true;
  }

  /// Does what `--verify` or `--estimate` asks for, and says whether either was given.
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
