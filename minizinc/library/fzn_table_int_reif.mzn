include "fzn_table_int.mzn";

predicate fzn_table_int_reif(array[int] of var int: x, array[int, int] of int: t, var bool: b) =
  b <-> backtrack_holds_table_int(x, t);
