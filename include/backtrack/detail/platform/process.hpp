// The signals and the terminal of a program.
#pragma once

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <array>
#include <csignal>

namespace backtrack::detail {

enum class standard_stream { input, output, error };

// A user sends the stop signals. The system sends the warning signals, and a parent may have chosen
// to ignore them. In place of an error signal, the call that caused it should fail.

#ifdef _WIN32
inline constexpr std::array stop_signals{SIGINT, SIGTERM, SIGBREAK};
inline constexpr std::array<int, 0> warning_signals{};
inline constexpr std::array<int, 0> error_signals{};
inline constexpr bool handlers_are_used_once = true;

inline bool is_terminal(standard_stream stream) { return ::_isatty(static_cast<int>(stream)) != 0; }
#else
inline constexpr std::array stop_signals{SIGINT, SIGTERM};
inline constexpr std::array warning_signals{SIGHUP, SIGXCPU};
inline constexpr std::array error_signals{SIGXFSZ};
inline constexpr bool handlers_are_used_once = false;

inline bool is_terminal(standard_stream stream) { return ::isatty(static_cast<int>(stream)) != 0; }
#endif

}  // namespace backtrack::detail
