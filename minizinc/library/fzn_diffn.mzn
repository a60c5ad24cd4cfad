include "backtrack.mzn";

% MiniZinc doesn't forbid a negative size, and the solver does.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  if forall(size in dx ++ dy)(if has_bounds(size) then lb(size) >= 0 else false endif) then
    backtrack_no_overlap_2d(x, y, dx, dy)
  else
    forall(a, b in index_set(x) where a < b)(
      exists([x[a] + dx[a] <= x[b], x[b] + dx[b] <= x[a], y[a] + dy[a] <= y[b], y[b] + dy[b] <= y[a]])
    )
  endif;
