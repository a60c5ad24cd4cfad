% What redefinitions.mzn does for a `var opt bool`, for MiniZinc from 2.8 on. Only one that has tuples
% reads this file.
include "../std/redefinitions-2.7.1.mzn";

function tuple(var bool, var bool): opt_internal_bool(var opt bool: x) :: mzn_deprecated("backtrack", "")
  :: mzn_internal_representation;

function tuple(var bool, var bool): mzn_deprecate(string: name, string: version, string: msg,
                                                  tuple(var bool, var bool): x) :: promise_total =
  let { constraint backtrack_occurs(x.1); constraint backtrack_deopt(x.2) } in x;
