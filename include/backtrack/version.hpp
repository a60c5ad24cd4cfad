// The library's version. The build reads it from here.
#pragma once

#define BACKTRACK_VERSION_MAJOR 1
#define BACKTRACK_VERSION_MINOR 1
#define BACKTRACK_VERSION_PATCH 0

namespace backtrack {

/// The three numbers above, as text.
inline constexpr const char* version = "1.1.0";

}  // namespace backtrack
