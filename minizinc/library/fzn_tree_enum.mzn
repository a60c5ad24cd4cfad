include "backtrack_graphs.mzn";

predicate backtrack_holds_tree_enum(array[int] of int: from, array[int] of int: to, var int: r,
                                    array[int] of var bool: ns, array[int] of var bool: es) =
  let { int: first = backtrack_first(ns) } in
  backtrack_tree(backtrack_less(from, first), backtrack_less(to, first), r - first, array1d(ns), array1d(es));

predicate fzn_tree(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                   array[int] of var bool: es) =
  backtrack_holds_tree_enum(from, to, r, ns, es);
