include "fzn_table_int.mzn";

predicate backtrack_holds_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  backtrack_holds_table_int(array1d(index_set(x), [bool2int(each) | each in x]),
                            array2d(index_set_1of2(t), index_set_2of2(t), [bool2int(each) | each in t]));

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  backtrack_holds_table_bool(x, t);
