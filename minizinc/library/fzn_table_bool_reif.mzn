include "fzn_table_bool.mzn";

predicate fzn_table_bool_reif(array[int] of var bool: x, array[int, int] of bool: t, var bool: b) =
  b <-> backtrack_holds_table_bool(x, t);
