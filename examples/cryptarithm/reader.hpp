// Reads an equation as it is typed.
#pragma once

#include <backtrack/cli/errors.hpp>
#include <climits>
#include <clocale>
#include <cstdlib>
#include <cwctype>
#include <string>
#include <string_view>

#include "cryptarithm.hpp"

namespace cryptarithm {

/// A longer one might not fit 64 bits.
inline constexpr std::size_t longest_word = 18;

/// In lower case.
inline std::string letter_of(wchar_t character) {
  std::string bytes(MB_LEN_MAX, '\0');
  bytes.resize(static_cast<std::size_t>(std::wctomb(
      bytes.data(), static_cast<wchar_t>(std::towlower(static_cast<std::wint_t>(character))))));
  return bytes;
}

inline side read_side(std::wstring_view text) {
  using backtrack::cli::usage_error;
  constexpr std::wstring_view signs = L"+-\u2212*\u00d7\u00b7";
  side operands{{'+', {}}};
  bool after_space = false;
  for (const wchar_t character : text) {
    word& letters = operands.back().letters;
    const bool is_space =
        std::iswspace(static_cast<std::wint_t>(character)) != 0 || character == L'\u00a0';
    if (const std::size_t sign = signs.find(character); sign < signs.size()) {
      if (letters.empty()) break;
      operands.push_back({"+--***" [sign], {}});
    } else if (character >= L'\u0300' && character < L'\u0370' && !letters.empty()) {
      letters.back() += letter_of(character);  // an accent that is written after its letter
    } else if (!is_space) {
      if (std::iswalnum(static_cast<std::wint_t>(character)) == 0)
        throw usage_error{backtrack::cli::quote(letter_of(character)) +
                          " is no letter, digit, +, - or *"};
      if (after_space && !letters.empty()) throw usage_error{"a sign is missing between two words"};
      if (letters.size() == longest_word)
        throw usage_error{"a word has more than the limit of " + std::to_string(longest_word) +
                          " letters"};
      letters.push_back(letter_of(character));
    }
    after_space = is_space;
  }
  if (operands.back().letters.empty()) throw usage_error{"a word is missing beside a sign"};
  return operands;
}

/// Throws usage_error.
inline equation read_equation(const std::string& typed) {
  static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
  std::wstring text(typed.size(), L'\0');
  const std::size_t length = std::mbstowcs(text.data(), typed.c_str(), text.size());
  if (length > text.size()) throw backtrack::cli::usage_error{"the equation must be UTF-8"};
  text.resize(length);

  const std::size_t sign = text.find(L'=');
  const std::size_t after = text.find_first_not_of(L'=', sign);
  if (after == std::wstring::npos || text.find(L'=', after) != std::wstring::npos)
    throw backtrack::cli::usage_error{
        "the equation needs one = with words on each side, as in SEND+MORE=MONEY"};
  return {read_side(text.substr(0, sign)), read_side(text.substr(after))};
}

}  // namespace cryptarithm
