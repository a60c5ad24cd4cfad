include "backtrack.mzn";

predicate fzn_disjunctive_strict_opt(array[int] of var opt int: s, array[int] of var int: d) =
  forall(each in d)(each >= 0) /\
  backtrack_optional_no_overlap([deopt(each) | each in s], d, [occurs(each) | each in s]);
