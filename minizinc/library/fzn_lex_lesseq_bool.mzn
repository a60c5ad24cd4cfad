include "backtrack.mzn";

predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y) =
  backtrack_lex_less_equal([bool2int(b) | b in x], [bool2int(b) | b in y]);
