// Small tools for taking a line apart.
#pragma once

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <cstddef>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <vector>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack::cli {

/// The words of `text`, between runs of any of the `separators`.
inline std::vector<std::string_view> split(std::string_view text,
                                           std::string_view separators = " \t") {
  std::vector<std::string_view> words;
  const auto is_separator = [&](char each) { return separators.find(each) < separators.size(); };
  boost::split(words, text, is_separator);
  std::erase(words, "");
  return words;
}

/// Changes ASCII letters only, whatever the locale.
inline std::string lower_case(std::string_view text) {
  return boost::to_lower_copy(std::string{text}, std::locale::classic());
}

/// The number that is all of `text`, if there is one from `least` to `most`.
template <class Number>
  requires std::is_arithmetic_v<Number>
std::optional<Number> to_number(std::string_view text, Number least, Number most) {
  if (text.starts_with('+') && text.find_first_of("+-", 1) != 1) text.remove_prefix(1);
  Number value{};
  bool read_all = false;
  if constexpr (std::is_floating_point_v<Number>) {  // for which libc++ has no from_chars
    std::istringstream in{std::string{text}};
    in.imbue(std::locale::classic());
    read_all = in >> std::noskipws >> value && in.eof();
  } else {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    read_all = error == std::errc{} && stop == end;
  }
  if (read_all && value >= least && value <= most) return value;
  return std::nullopt;
}

}  // namespace backtrack::cli
