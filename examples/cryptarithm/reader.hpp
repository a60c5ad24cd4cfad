// Reads an equation as it is typed.
#pragma once

#include <algorithm>
#include <backtrack/cli/errors.hpp>
#include <backtrack/cli/text.hpp>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cryptarithm.hpp"

namespace cryptarithm {

/// A longer one might not fit 64 bits.
inline constexpr std::size_t longest_word = 18;

/// The words of one side, in lower case.
inline std::vector<std::string> read_side(std::string_view text) {
  namespace cli = backtrack::cli;
  const std::vector<std::string_view> terms = cli::split(text, "+");
  if (std::ssize(terms) != std::ranges::count(text, '+') + 1)
    throw cli::usage_error{"a word is missing beside a + or the ="};
  std::vector<std::string> words;
  for (const std::string_view term : terms) {
    const std::vector<std::string_view> parts = cli::split(term);
    if (parts.empty()) throw cli::usage_error{"a word is missing beside a + or the ="};
    const std::string& word = words.emplace_back(cli::lower_case(parts[0]));
    if (parts.size() > 1 ||
        word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos)
      throw cli::usage_error{cli::quote(term) +
                             " is not one word of the letters A to Z and digits"};
    if (word.size() > longest_word)
      throw cli::usage_error{cli::quote(term) + " has more than the limit of " +
                             std::to_string(longest_word) + " letters"};
  }
  return words;
}

/// Throws usage_error.
inline equation read_equation(std::string_view text) {
  const std::size_t sign = text.find('=');
  const std::size_t after = text.find_first_not_of('=', sign);
  if (after == std::string_view::npos || text.find('=', after) != std::string_view::npos)
    throw backtrack::cli::usage_error{
        "the sum needs one = with words on each side, as in SEND+MORE=MONEY"};
  return {read_side(text.substr(0, sign)), read_side(text.substr(after))};
}

}  // namespace cryptarithm
