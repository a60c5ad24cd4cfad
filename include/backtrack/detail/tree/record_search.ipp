#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>
#include "backtrack/detail/questions/count.hpp"
#include "backtrack/detail/questions/deepening.hpp"
#include "backtrack/detail/questions/optimize.hpp"
#include "backtrack/detail/tree/observed_problem.hpp"
#include "backtrack/detail/tree/record_search.hpp"

namespace backtrack::detail {

/// The real search, on a problem that observes it. A count that has no key prunes nothing.
inline void run_observed(const any_problem& p, recorder& picture, traced search,
                         const std::optional<any_cost>& better_than,
                         std::optional<std::uint64_t> solution_limit = {}) {
  using enum objective_sense;
  const objective_sense sense = search == traced::minimize   ? minimize
                                : search == traced::maximize ? maximize
                                                             : none;
  const observed_problem observed{p, picture, sense,
                                  p.has(member::key) && search != traced::whole_tree};
  const options settings{.solution_limit = solution_limit, .memory_limit = open_end};
  aim<observed_problem> target{.on_better = [&](const recorded_state& better) {
    picture.see_improvement(better, *p.cost_of(better.state));
  }};
  if (better_than) target.better_than = observed.value_of(better_than);
  try {
    if (search == traced::whole_tree || search == traced::count)
      answer(keyed_count_question<observed_problem>{observed, settings});
    if (search == traced::first) walk_to_first(observed, settings);
    if (search == traced::shortest) {  // only a depth-first search can be drawn
      pass_driver passes{settings};
      std::size_t threshold = 0;
      deepen(observed, passes, threshold);
    }
    if (sense != none) find_best<minimize>(observed, settings, target);
  } catch (const recorder::is_full&) {  // NOLINT(bugprone-empty-catch): the picture has its end
  }
}

/// The greatest depth whose nodes all fit, by doubling and then bisection, and the start of the
/// next.
inline trace_extent top_of_tree(const any_problem& p, std::size_t most) {
  const trace_options plain;
  trace_extent fits{most, 0, most - 1};
  for (std::size_t too_deep = most; too_deep - fits.full_depth > 1;) {
    const std::size_t depth = std::min(2 * fits.full_depth + 1, (fits.full_depth + too_deep) / 2);
    recorder counter{nullptr, plain, {most + 1, depth}, {}};
    run_observed(p, counter, plain.search, {});
    const std::vector<search_trace::node> found = counter.take_nodes();
    if (found.size() > most) {
      too_deep = depth;
    } else {
      fits = {most, depth, most - found.size()};
      if (std::ranges::none_of(found, &search_trace::node::cut_off)) break;
    }
  }
  return fits;
}

inline std::string describe_search(traced search, const recorder& picture) {
  if (search == traced::whole_tree) return "The search goes through the whole tree.";
  if (search == traced::count) return "The search counts, and remembers the total below each key.";
  if (search == traced::first) return "The search ends at the first solution.";
  if (search == traced::shortest)
    return "This pass of the search for the fewest moves allows " +
           plural(std::to_string(picture.threshold), "move") +
           (picture.more_passes_follow ? ". More passes follow." : ".");
  return std::string{"The search looks for the "} +
         (search == traced::minimize ? "lowest" : "highest") + " cost, by branch and bound.";
}

/// What a search prunes depends on all that it has done before, so only its start can be drawn.
BACKTRACK_COMPILED search_trace record_erased(const any_problem& p, const any_labels& labels,
                                              const trace_options& how,
                                              const std::optional<any_cost>& better_than) {
  if (how.most_nodes == 0 || how.most_nodes > 1'000'000)
    throw std::invalid_argument{"backtrack: a tree takes from 1 to 1000000 nodes"};
  if (!p.has(member::cost) && (how.search == traced::minimize || how.search == traced::maximize))
    throw std::invalid_argument{"backtrack: a trace of minimize or maximize needs a `cost`"};
  const traced search =
      how.search == traced::count && !p.has(member::key) ? traced::whole_tree : how.search;
  const bool is_limited =
      how.solution_limit && (search == traced::whole_tree || search == traced::count);
  recorder picture{&labels, how,
                   search == traced::whole_tree && !is_limited ? top_of_tree(p, how.most_nodes)
                                                               : trace_extent{how.most_nodes},
                   better_than};
  if (is_limited && how.solution_limit == 0U)
    throw std::invalid_argument{"backtrack: a search that ends after 0 solutions has no tree"};
  run_observed(p, picture, search, better_than, is_limited ? how.solution_limit : std::nullopt);
  search_trace made{picture.take_nodes(), describe_search(search, picture)};
  if (is_limited)
    made.description =
        "The search ends after " + plural(std::to_string(*how.solution_limit), "solution") + '.';
  made.solutions = picture.settle().str();
  explain_dead_ends(made);
  return made;
}

}  // namespace backtrack::detail
