% MiniZinc's paths and trees also choose nodes, and may have variables as their ends. So the graph gets further
% vertices, which have an edge to each node. Here the nodes count from 0.
include "backtrack.mzn";

predicate backtrack_subgraph(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                             array[int] of var bool: es) =
  forall(e in index_set(es))(if from[e] = to[e] then not es[e] else es[e] -> ns[from[e] + 1] /\ ns[to[e] + 1] endif);

predicate backtrack_path(array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                         array[int] of var bool: ns, array[int] of var bool: es) =
  let { int: n = length(ns); array[int] of int: kept = [e | e in index_set(es) where from[e] != to[e]] } in
  backtrack_subgraph(from, to, ns, es) /\
  forall(v in 0..n - 1)(ns[v + 1] <-> s = v \/ exists(e in kept where from[e] = v \/ to[e] = v)(es[e])) /\
  backtrack_single_path([es[e] | e in kept] ++ [s = v | v in 0..n - 1] ++ [t = v | v in 0..n - 1],
                        [from[e] | e in kept] ++ [n + side | side in 0..1, v in 0..n - 1],
                        [to[e] | e in kept] ++ [v | side in 0..1, v in 0..n - 1], n, n + 1);

predicate backtrack_tree(array[int] of int: from, array[int] of int: to, var int: r, array[int] of var bool: ns,
                         array[int] of var bool: es) =
  let { int: n = length(ns); array[int] of int: kept = [e | e in index_set(es) where from[e] != to[e]] } in
  backtrack_subgraph(from, to, ns, es) /\ exists(v in 0..n - 1)(r = v /\ ns[v + 1]) /\
  backtrack_spanning_tree([es[e] | e in kept] ++ [r = v \/ not ns[v + 1] | v in 0..n - 1],
                          [from[e] | e in kept] ++ [n | v in 0..n - 1], [to[e] | e in kept] ++ [v | v in 0..n - 1]);

function int: backtrack_first(array[int] of var bool: ns) = if length(ns) = 0 then 0 else min(index_set(ns)) endif;
function array[int] of int: backtrack_less(array[int] of int: nodes, int: first) = [v - first | v in array1d(nodes)];
