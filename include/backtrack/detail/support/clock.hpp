// The library's measure of time.
#pragma once

#include <chrono>

namespace backtrack::detail {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

}  // namespace backtrack::detail
