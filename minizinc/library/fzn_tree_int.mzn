include "backtrack_graphs.mzn";

predicate backtrack_holds_tree_int(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r,
                                   array[int] of var bool: ns, array[int] of var bool: es) =
  backtrack_tree(backtrack_less(from, 1), backtrack_less(to, 1), r - 1, array1d(ns), array1d(es));

predicate fzn_tree(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r,
                   array[int] of var bool: ns, array[int] of var bool: es) =
  backtrack_holds_tree_int(N, E, from, to, r, ns, es);
