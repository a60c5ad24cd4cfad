// The solver, and the searches on top of it.
#include <backtrack/detail/cp/searches/searches.ipp>
#include <backtrack/detail/cp/solver/solver.ipp>
