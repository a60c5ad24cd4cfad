// The part of the command line that backtrack::precompiled builds once.
#include <backtrack/detail/cli/program.ipp>
