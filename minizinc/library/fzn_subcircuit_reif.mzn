include "fzn_subcircuit.mzn";

predicate fzn_subcircuit_reif(array[int] of var int: x, var bool: b) =
  b <-> backtrack_holds_subcircuit(x);
