// The two ways in which a user of a program can be wrong.
#pragma once

#include <concepts>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include "backtrack/detail/support/hex.hpp"

namespace backtrack::cli {

/// A wrong command line. The program ends with status 2.
class usage_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A fault in the input. The program ends with status 1.
class input_error : public std::runtime_error {
 public:
  /// Lines count from 1.
  input_error(std::size_t line, const std::string& cause)
      : std::runtime_error{"line " + std::to_string(line) + ": " + cause} {}
};

/// A user's text as part of a message: in quotes, shortened, with odd bytes written as `\xNN`.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string shown = "'";
  for (const char letter : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte >= ' ' && byte < 127) {
      shown += letter;
    } else {
      shown.append("\\x").append(detail::hex(byte));
    }
  }
  return shown += text.size() > longest ? "...'" : "'";
}

}  // namespace backtrack::cli

namespace backtrack::detail {

/// The complaint about a `word`, in a flag or in the input, that should have been a number.
template <std::integral Number>
std::string not_a_whole_number(const std::string& what, std::string_view word, Number least,
                               Number most) {
  return what + " must be a whole number from " + std::to_string(least) + " to " +
         std::to_string(most) + ", not " + cli::quote(word);
}

}  // namespace backtrack::detail
