// As `support/compilation.hpp`, for the constraint solver, which only some programs build. Without
// it `constraints.hpp` includes the .ipp files.
#pragma once

#include "backtrack/detail/support/compilation.hpp"

#if defined(BACKTRACK_USES_COMPILED) && defined(BACKTRACK_SEPARATE_SOLVER)
#define BACKTRACK_USES_COMPILED_SOLVER
#define BACKTRACK_CP_COMPILED
#else
#define BACKTRACK_CP_COMPILED inline
#endif
