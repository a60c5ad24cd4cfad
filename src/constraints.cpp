// The part of a constraint model that backtrack::precompiled builds once: its compilers and
// searches.
#include <backtrack/detail/cp/searches/searches.ipp>
