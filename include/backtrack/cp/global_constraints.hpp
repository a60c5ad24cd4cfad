// Conditions on whole lists. An item that is undefined makes the condition false.
#pragma once

#include <utility>
#include <vector>
#include "backtrack/cp/expression.hpp"
#include "backtrack/detail/cp/formulas/automaton.hpp"

namespace backtrack::cp {

/// No two of the items are equal.
BACKTRACK_CP_COMPILED condition all_different(const list& items);

/// The items have the values of one of the rows.
BACKTRACK_CP_COMPILED condition table(const list& items, number_grid rows);

/// `values[i]` occurs `counts[i]` times among the items. Other values may occur too.
BACKTRACK_CP_COMPILED condition cardinality(const list& items, const number_list& values,
                                            const list& counts);

/// Both are permutations of 0 to n - 1, and `a[i] == j` just when `b[j] == i`.
BACKTRACK_CP_COMPILED condition inverse(const list& a, const list& b);

/// `a` comes before `b` in dictionary order, as a proper prefix does.
BACKTRACK_CP_COMPILED condition lex_less(const list& a, const list& b);
BACKTRACK_CP_COMPILED condition lex_less_equal(const list& a, const list& b);

/// The automaton accepts the values of the items.
BACKTRACK_CP_COMPILED condition regular(const list& items, const automaton& machine);

/// Going from each i to `next[i]` makes one cycle through all of 0 to n - 1.
BACKTRACK_CP_COMPILED condition circuit(const list& next);

/// The same through those with `next[i] != i`, if there are any.
BACKTRACK_CP_COMPILED condition subcircuit(const list& next);

/// The vertices whose `chosen[i]` is not 0 are in one piece, or there is none.
BACKTRACK_CP_COMPILED condition connected(const list& chosen,
                                          const std::vector<std::pair<int, int>>& edges);

// In these three, edge i is chosen if `chosen[i]` is not 0. It joins two different vertices.

/// The chosen edges form exactly one simple cycle.
BACKTRACK_CP_COMPILED condition single_loop(const list& chosen,
                                            const std::vector<std::pair<int, int>>& edges);

/// They form one simple path between two different vertices, and nothing else.
BACKTRACK_CP_COMPILED condition single_path(const list& chosen,
                                            const std::vector<std::pair<int, int>>& edges, int from,
                                            int to);

/// They form a tree through all the vertices from 0 to the highest that is named.
BACKTRACK_CP_COMPILED condition spanning_tree(const list& chosen,
                                              const std::vector<std::pair<int, int>>& edges);

/// Of any two tasks, one ends by the time that the other starts. No duration is negative.
BACKTRACK_CP_COMPILED condition no_overlap(const list& starts, const list& durations);

/// The same among the tasks whose `present` is not 0. The others may have any duration.
BACKTRACK_CP_COMPILED condition no_overlap(const list& starts, const list& durations,
                                           const list& present);

/// Of any two rectangles, one is wholly left of or below the other. No size is negative.
BACKTRACK_CP_COMPILED condition no_overlap_2d(const list& xs, const list& ys, const list& widths,
                                              const list& heights);

/// The tasks that run at any time demand no more than `capacity`. Only starts may be negative.
BACKTRACK_CP_COMPILED condition cumulative(const list& starts, const list& durations,
                                           const list& demands, const expression& capacity);

}  // namespace backtrack::cp
