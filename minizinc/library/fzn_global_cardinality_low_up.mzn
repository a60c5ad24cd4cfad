include "backtrack.mzn";

predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: lbound, array[int] of int: ubound) =
  backtrack_cardinality(x, cover, [let { var 0..length(x): count; constraint count in lbound[i]..ubound[i] } in count
                                   | i in index_set(cover)]);
