% The global constraints of fzn-backtrack. docs/constraints.md says what each one means.
% FlatZinc's arrays all start at 1, so a `first` gives the index at which the model's array starts.
predicate backtrack_all_different(array[int] of var int: x);
predicate backtrack_cardinality(array[int] of var int: x, array[int] of int: values, array[int] of var int: counts);
predicate backtrack_circuit(array[int] of var int: next, int: first);
predicate backtrack_subcircuit(array[int] of var int: next, int: first);
predicate backtrack_connected(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to);
predicate backtrack_cumulative(array[int] of var int: starts, array[int] of var int: durations,
                               array[int] of var int: demands, var int: capacity);
predicate backtrack_inverse(array[int] of var int: a, array[int] of var int: b, int: first_a, int: first_b);
predicate backtrack_lex_less(array[int] of var int: a, array[int] of var int: b);
predicate backtrack_lex_less_equal(array[int] of var int: a, array[int] of var int: b);
predicate backtrack_no_overlap(array[int] of var int: starts, array[int] of var int: durations);
predicate backtrack_no_overlap_2d(array[int] of var int: xs, array[int] of var int: ys,
                                  array[int] of var int: widths, array[int] of var int: heights);
predicate backtrack_optional_no_overlap(array[int] of var int: starts, array[int] of var int: durations,
                                        array[int] of var bool: present);
predicate backtrack_regular(array[int] of var int: x, int: values, array[int] of int: transitions, int: start,
                            set of int: accepting);
predicate backtrack_single_path(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to,
                                int: start, int: goal);
predicate backtrack_spanning_tree(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to);
predicate backtrack_table(array[int] of var int: x, array[int] of int: rows);

% These may stand inside other conditions.
predicate backtrack_circuit_reif(array[int] of var int: next, int: first, var bool: b);
predicate backtrack_subcircuit_reif(array[int] of var int: next, int: first, var bool: b);
predicate backtrack_connected_reif(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to,
                                   var bool: b);
predicate backtrack_regular_reif(array[int] of var int: x, int: values, array[int] of int: transitions, int: start,
                                 set of int: accepting, var bool: b);
predicate backtrack_single_path_reif(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to,
                                     int: start, int: goal, var bool: b);
predicate backtrack_spanning_tree_reif(array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to,
                                       var bool: b);
predicate backtrack_table_reif(array[int] of var int: x, array[int] of int: rows, var bool: b);
