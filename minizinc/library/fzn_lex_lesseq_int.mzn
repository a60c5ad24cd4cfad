include "backtrack.mzn";

predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) =
  backtrack_lex_less_equal(x, y);
