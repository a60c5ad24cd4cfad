include "backtrack_graphs.mzn";

predicate backtrack_holds_path_enum(array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                                    array[int] of var bool: ns, array[int] of var bool: es) =
  let { int: first = backtrack_first(ns) } in
  backtrack_path(backtrack_less(from, first), backtrack_less(to, first), s - first, t - first, array1d(ns), array1d(es));

predicate fzn_path(array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                   array[int] of var bool: ns, array[int] of var bool: es) =
  backtrack_holds_path_enum(from, to, s, t, ns, es);
