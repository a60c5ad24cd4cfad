// The formulas and propagators of a constraint model, and its compilers.
#include <backtrack/cp/expression.ipp>
#include <backtrack/cp/global_constraints.ipp>
#include <backtrack/detail/cp/compiler/compilers.ipp>
