// The parts of `verify` and of the pictures that backtrack::precompiled builds once.
#include <backtrack/detail/tree/record_search.ipp>
#include <backtrack/detail/verify/inspector.hpp>

namespace backtrack::detail {

template std::vector<finding> inspect(const any_problem&, const branch_finder&);

}  // namespace backtrack::detail
