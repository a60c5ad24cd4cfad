include "backtrack.mzn";

predicate backtrack_holds_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0,
                                  set of int: F) =
  forall(i in index_set(x))(x[i] in 1..S) /\ backtrack_regular(x, S, array1d(d), q0, F);

predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F) =
  backtrack_holds_regular(x, Q, S, d, q0, F);
