include "fzn_circuit.mzn";

predicate fzn_circuit_reif(array[int] of var int: x, var bool: b) =
  b <-> backtrack_holds_circuit(x);
