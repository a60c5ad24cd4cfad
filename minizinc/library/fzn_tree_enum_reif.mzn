include "fzn_tree_enum.mzn";

predicate fzn_tree_reif(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                        array[int] of var bool: es, var bool: b) =
  b <-> backtrack_holds_tree_enum(from, to, r, ns, es);
