include "backtrack.mzn";

predicate backtrack_holds_circuit(array[int] of var int: x) =
  if length(x) = 0 then true else
    forall(i in index_set(x))(x[i] in index_set(x) /\ x[i] != i) /\ backtrack_circuit(x, min(index_set(x)))
  endif;

predicate fzn_circuit(array[int] of var int: x) =
  backtrack_holds_circuit(x);
