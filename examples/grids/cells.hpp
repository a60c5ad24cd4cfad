// Finds the cells in one line of a grid, whatever stands between them.
#pragma once

#include <algorithm>
#include <backtrack/cli/text.hpp>
#include <cctype>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grids {

/// As they are written. An empty field is an empty cell.
using cells = std::vector<std::string>;

inline constexpr std::string_view separators = " \t,;:|!+=/\"'[](){}";
inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view digits_and_blanks = "0123456789.xX_-*";

inline bool has_only(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

inline std::size_t count_of(std::string_view text, std::string_view letters) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [&](char each) { return letters.find(each) < letters.size(); }));
}

/// A puzzle may also take 0 and x for blanks, unless they are its symbols.
inline bool is_blank(std::string_view cell) { return has_only(cell, "._-*") || cell == "-1"; }

inline bool is_one_cell(std::string_view word) {
  return word.size() == 1 || (word.size() == 2 && (has_only(word, digits) || is_blank(word)));
}

/// Tables of real numbers write 3 as 3.0.
inline std::string_view without_point(std::string_view word) {
  const std::string_view number = word.substr(0, word.size() - 2);
  return word.ends_with(".0") && is_one_cell(number) && has_only(number, digits) ? number : word;
}

/// Without its comment, and with a bar for each box-drawing character.
inline std::string plain_text(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  if (first < line.size() && count_of(line.substr(first, 1), "%/`") > 0) return "";
  // A spreadsheet's #N/A or #REF! is a cell that went wrong.
  const bool is_error = line.find("#N/A") < line.size() ||
                        line.find('!', line.find('#')) < line.find_first_of(" \t", line.find('#'));
  std::string text{line.substr(0, is_error ? line.size() : line.find('#'))};
  if (text != line && has_only(text, " \t")) return "";
  for (const char* const start : {"\xE2\x94", "\xE2\x95"}) {
    for (std::size_t i = 0; (i = text.find(start, i)) < text.size();) text.replace(i, 3, "|||");
  }
  return text;
}

/// For a line such as `N=10;` or `sep=;`: its number of up to two digits, or else an empty text.
inline std::optional<std::string> value_of_setting(std::string_view text) {
  const std::vector<std::string_view> words = backtrack::cli::split(text, separators);
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  if (count_of(text, "=") != 1 || words.empty() || words.size() > 2 ||
      !std::ranges::all_of(words[0], is_letter) || text.find('=') < text.find(words[0]))
    return std::nullopt;
  if (words.size() == 1) return "";
  if (words[1].size() > 2 || !has_only(words[1], digits)) return std::nullopt;
  return std::string{words[1]};
}

/// A cell for each character.
inline cells unpacked(const cells& words) {
  cells made;
  made.reserve(words.empty() ? 0 : words.size() * words[0].size());
  for (const std::string& word : words) {
    for (const char letter : word) made.emplace_back().push_back(letter);
  }
  return made;
}

/// A word of letters stays whole, unless letters are symbols.
inline cells cells_of(std::string_view text, bool has_letters) {
  const bool has_commas = count_of(text, ",;") > 0;
  const std::size_t all_words = backtrack::cli::split(text, separators).size();
  cells words;
  bool is_table = has_commas || count_of(text, "\t") > 1 || all_words > 1;
  for (std::size_t start = 0, end = 0; end < text.size(); start = end + 1) {
    end = text.find_first_of(has_commas ? ",;" : "\t", start);
    const std::string_view field = text.substr(start, end - start);
    const std::vector<std::string_view> found = backtrack::cli::split(field, separators);
    if (has_only(field, " \t\"")) words.emplace_back();
    for (const std::string_view word : found) words.emplace_back(without_point(word));
    is_table = is_table && found.size() <= 1;
  }
  const auto is_packed = [&](const std::string& word) {
    return word.size() > 1 &&
           (!is_one_cell(word) || (all_words == 1 && !is_table && word != "-1")) &&
           ((has_letters && !has_commas) || 2 * count_of(word, digits_and_blanks) > word.size());
  };
  if (std::ranges::any_of(words, is_packed)) return unpacked(words);
  if (!is_table) std::erase(words, "");
  return words;
}

/// Makes `row` have `wanted` cells, if a separator ends it, dashes or stars group its cells, or
/// pairs of digits are two cells each. Returns whether it has that many.
inline bool fit(cells& row, std::size_t wanted) {
  cells shorter = row;
  if (row.size() == wanted + 1 && row.back().empty()) shorter.pop_back();
  if (row.size() > wanted + 1) std::erase_if(shorter, [](auto& c) { return c == "-" || c == "*"; });
  if (row.size() < wanted && wanted <= 9 &&
      std::ranges::all_of(row, [](auto& c) { return c.size() == 2; }))
    shorter = unpacked(row);
  if (shorter.size() == wanted) row = std::move(shorter);
  return row.size() == wanted;
}

/// The parts of a line that may be its cells, beside a label or further columns. A word of at least
/// `long_word` cells is a whole puzzle.
inline std::vector<std::string_view> parts_of(std::string_view text, std::size_t long_word) {
  std::vector<std::string_view> parts{text, text.substr(text.rfind(':') + 1)};
  for (const std::string_view word : backtrack::cli::split(text, " \t,;:|\"")) {
    if (count_of(word, digits_and_blanks) >= long_word) return {word};
    if (parts.size() == 2 && word.size() > 1 &&
        count_of(word, digits_and_blanks) + count_of(word, separators) < word.size())
      parts.push_back(text.substr(0, static_cast<std::size_t>(word.data() - text.data())));
  }
  return parts;
}

/// Cells with a slip of the finger, or after a long label, must never pass for a title.
inline bool could_hold_cells(std::string_view text, std::size_t whole_puzzle, bool has_letters) {
  const std::vector<std::string_view> words = backtrack::cli::split(text, separators);
  const std::size_t usual = count_of(text, digits_and_blanks);
  const std::size_t strays = text.size() - usual - count_of(text, separators);
  const bool are_short = std::ranges::all_of(words, [](auto word) { return word.size() <= 3; });
  std::size_t in_numbers = 0;
  for (const std::string_view word : words) in_numbers += has_only(word, digits) ? word.size() : 0;
  const bool is_one_slip = count_of(text, ",;") >= 2 && in_numbers >= 2 &&
                           std::ranges::count_if(words, std::not_fn(is_one_cell)) == 1;
  return strays == 0 || is_one_slip || (usual > strays && (usual >= 5 || are_short)) ||
         in_numbers + 1 >= whole_puzzle ||
         (has_letters && (words.size() == 1 || std::ranges::all_of(words, is_one_cell)));
}

}  // namespace grids
