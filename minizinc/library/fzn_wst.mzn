include "backtrack_graphs.mzn";

predicate backtrack_holds_wst(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                              array[int] of var bool: es, var int: K) =
  K = sum(e in 1..E)(es[e] * w[e]) /\
  backtrack_tree(backtrack_less(from, 1), backtrack_less(to, 1), 0, [true | v in 1..N], array1d(es));

predicate fzn_wst(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                  array[int] of var bool: es, var int: K) =
  backtrack_holds_wst(N, E, from, to, w, es, K);
