include "fzn_tree_int.mzn";

predicate fzn_tree_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: r,
                        array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> backtrack_holds_tree_int(N, E, from, to, r, ns, es);
