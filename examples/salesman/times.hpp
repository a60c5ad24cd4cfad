// Decimal numbers as whole ticks, and back. No floating-point number comes between, so none rounds.
#pragma once

#include <algorithm>
#include <backtrack/cli/text.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "instance.hpp"

namespace salesman {

inline constexpr std::size_t most_decimals = 6;
inline constexpr ticks ticks_in_one = 1'000'000;

inline std::optional<ticks> parse_time(std::string_view word) {
  const std::size_t point = std::min(word.find('.'), word.size());
  std::string fraction{word.substr(std::min(point + 1, word.size()))};
  const bool is_too_fine = fraction.find_first_not_of('0', most_decimals) != std::string::npos;
  if (is_too_fine || word.find_first_of("0123456789") == std::string_view::npos)
    return std::nullopt;
  fraction.resize(most_decimals, '0');
  return backtrack::cli::to_number<ticks>(std::string{word.substr(0, point)} + fraction, 0,
                                          1'000'000'000 * ticks_in_one - 1);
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
