include "backtrack.mzn";

% MiniZinc also chooses edges, so each edge becomes a vertex between its two ends.
predicate backtrack_holds_connected(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                                    array[int] of var bool: es) =
  let { int: edges = length(es); int: first = if length(ns) = 0 then 0 else min(index_set(ns)) endif } in
  exists(ns) /\ forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
  backtrack_connected(array1d(ns) ++ array1d(es), [node - first | node in array1d(from) ++ array1d(to)],
                      [length(ns) + i | side in 1..2, i in 0..edges - 1]);

predicate fzn_connected(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                        array[int] of var bool: es) =
  backtrack_holds_connected(from, to, ns, es);
