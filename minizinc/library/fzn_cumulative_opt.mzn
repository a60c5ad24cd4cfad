include "backtrack.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: s, array[int] of var int: d,
                             array[int] of var int: r, var int: b) =
  backtrack_cumulative([deopt(each) | each in s], d, [r[i] * occurs(s[i]) | i in index_set(s)], b);
