% Each set variable becomes an array of Booleans.
include "nosets.mzn";

% These two always hold. One after the other, they mark the parts of a `var opt bool`.
predicate backtrack_occurs(var bool: occurs);
predicate backtrack_deopt(var bool: value);

% FlatZinc doesn't say which Booleans are the parts of a `var opt bool`, and the functions that make
% them can't be redefined. But MiniZinc passes the result of a deprecated function through
% `mzn_deprecate`, which can. These two are in MiniZinc up to 2.7. A later one takes them for
% functions of the output, which need a second form for fixed arguments, and never calls them.
function var bool: occurs_internal_bool(var opt bool: x) :: mzn_deprecated("backtrack", "occurs") :: output_only;
function var bool: deopt_internal_bool(var opt bool: x) :: mzn_deprecated("backtrack", "deopt") :: output_only;
function bool: occurs_internal_bool(opt bool: x) = occurs(x);
function bool: deopt_internal_bool(opt bool: x) = occurs(x) /\ deopt(x);

function var bool: mzn_deprecate(string: name, string: version, string: msg, var bool: x) :: promise_total =
  let {
    constraint if version != "backtrack" then mzn_deprecate(name, version, msg, 0) = 0
               elseif msg = "occurs" then backtrack_occurs(x)
               else backtrack_deopt(x) endif
  } in x;
