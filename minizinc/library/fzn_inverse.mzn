include "backtrack.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) != length(invf) \/ length(f) = 0 then length(f) = length(invf) else
    forall(i in index_set(f))(f[i] in index_set(invf)) /\ forall(j in index_set(invf))(invf[j] in index_set(f)) /\
    backtrack_inverse(f, invf, min(index_set(f)), min(index_set(invf)))
  endif;
