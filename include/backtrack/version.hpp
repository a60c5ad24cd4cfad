// The library's version. The build reads it from here.
#pragma once

#define BACKTRACK_VERSION_MAJOR 2
#define BACKTRACK_VERSION_MINOR 0
#define BACKTRACK_VERSION_PATCH 0

namespace backtrack {

/// The three numbers above, as text.
inline constexpr const char* version = "2.0.0";

}  // namespace backtrack
