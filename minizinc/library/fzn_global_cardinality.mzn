include "backtrack.mzn";

predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts) =
  forall(c in counts)(c in 0..length(x)) /\ backtrack_cardinality(x, cover, counts);
