include "fzn_regular.mzn";

predicate fzn_regular_reif(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0,
                           set of int: F, var bool: b) =
  b <-> backtrack_holds_regular(x, Q, S, d, q0, F);
