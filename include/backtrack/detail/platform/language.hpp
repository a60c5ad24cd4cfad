// Ends a build without C++20 at its first error. `#error` would let hundreds follow.
#pragma once

#if __cplusplus < 202002L
#include <backtrack: this library needs C++20, so compile with -std=c++20>
#endif
