// The part of a constraint model that backtrack::precompiled builds once: all its propagators.
#include <backtrack/detail/cp/compiler.ipp>
