// The part of a constraint model that backtrack::precompiled builds once: its compiler.
#include <backtrack/detail/cp/compiler/compiler.ipp>
