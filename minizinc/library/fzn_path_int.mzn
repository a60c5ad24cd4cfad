include "backtrack_graphs.mzn";

predicate backtrack_holds_path_int(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: s,
                                   var int: t, array[int] of var bool: ns, array[int] of var bool: es) =
  backtrack_path(backtrack_less(from, 1), backtrack_less(to, 1), s - 1, t - 1, array1d(ns), array1d(es));

predicate fzn_path(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                   array[int] of var bool: ns, array[int] of var bool: es) =
  backtrack_holds_path_int(N, E, from, to, s, t, ns, es);
