include "fzn_wst.mzn";

predicate fzn_wst_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                       array[int] of var bool: es, var int: K, var bool: b) =
  b <-> backtrack_holds_wst(N, E, from, to, w, es, K);
