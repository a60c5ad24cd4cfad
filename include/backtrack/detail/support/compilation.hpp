// The large functions that don't depend on a problem are declared with BACKTRACK_COMPILED, and
// defined in an .ipp file. Their header includes that file, unless backtrack::precompiled has it.
#pragma once

#include "backtrack/detail/platform/compiler.hpp"

#if defined(BACKTRACK_SEPARATE_COMPILATION) && !defined(BACKTRACK_UNUSUAL_CONTAINERS)
#define BACKTRACK_USES_COMPILED
#define BACKTRACK_COMPILED
#else
#define BACKTRACK_COMPILED inline
#endif
