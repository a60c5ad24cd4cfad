// Decimal numbers as whole ticks, and back.
#pragma once

#include <backtrack/cli/text.hpp>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "instance.hpp"

namespace salesman {

inline constexpr ticks ticks_in_one = 1'000'000;

/// Rounds to the nearest tick. A double tells all numbers of 15 digits apart, so none with six
/// decimals changes.
inline std::optional<ticks> parse_time(std::string_view word) {
  const std::optional<double> time = backtrack::cli::to_number(word, 0.0, 999'999'999.999'999);
  if (!time) return std::nullopt;
  return std::llround(*time * ticks_in_one);
}

/// With no more decimals than it needs.
inline std::string format_time(ticks time) {
  std::string text = std::to_string(time / ticks_in_one) + "." +
                     std::to_string(ticks_in_one + time % ticks_in_one).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace salesman
