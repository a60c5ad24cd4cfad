include "backtrack.mzn";

% The solver's numbers lie within 2^60 of zero.
predicate backtrack_holds_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) > 0 /\ forall(cell in array1d(t))(abs(cell) <= 1152921504606846976) then
    forall(i in index_set(x))(x[i] in {t[row, i] | row in index_set_1of2(t)}) /\ backtrack_table(x, array1d(t))
  else
    exists(row in index_set_1of2(t))(forall(i in index_set(x))(x[i] = t[row, i]))
  endif;

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  backtrack_holds_table_int(x, t);
