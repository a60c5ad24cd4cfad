// The library's measure of time.
#pragma once

#include <chrono>

namespace backtrack::detail {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

/// Between two calls of `on_progress`.
inline constexpr seconds progress_interval{0.2};

}  // namespace backtrack::detail
