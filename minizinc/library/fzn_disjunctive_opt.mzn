include "backtrack.mzn";

% A task that takes no time may be anywhere.
predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  backtrack_optional_no_overlap([deopt(each) | each in s], d, [occurs(s[i]) /\ d[i] != 0 | i in index_set(s)]);
