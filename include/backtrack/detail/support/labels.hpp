// Values as text for a picture or a message.
#pragma once

#include <concepts>
#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include "backtrack/detail/support/comparison.hpp"

namespace backtrack::detail {

/// Without its last line ends, and shortened if it is very long.
inline std::string make_label(std::string_view text) {
  constexpr std::size_t longest = 8192;
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  if (text.size() <= longest) return std::string{text};
  std::size_t end = longest;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // not within a UTF-8 letter
  return std::string{text.substr(0, end)}.append("...");
}

/// Empty if it can't be written to a stream.
template <std::destructible T>
std::string label_of([[maybe_unused]] const T& value) {
  std::ostringstream out;
  if constexpr (std::same_as<T, unsigned char> || std::same_as<T, signed char>) {
    out << int{value};
  } else if constexpr (requires { out << value; } && !std::is_pointer_v<T>) {
    out << value;
  }
  return make_label(out.str());
}

/// For a cost or a bound.
template <std::destructible T>
std::string cost_label(const T& value, [[maybe_unused]] double unit) {
  if constexpr (number<T>) {
    if (unit != 1) return label_of(static_cast<double>(value) * unit);
  }
  const std::string text = label_of(value);
  return text.empty() ? "(not printable)" : text;
}

/// "1 move", "2 moves".
inline std::string plural(const std::string& count, const char* noun) {
  return count + ' ' + noun + (count == "1" ? "" : "s");
}

}  // namespace backtrack::detail
