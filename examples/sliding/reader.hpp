// Reads sliding puzzles, each on one line or as a grid.
#pragma once

#include <algorithm>
#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frame.hpp"

namespace sliding {

class reader {
 public:
  explicit reader(backtrack::cli::line_reader& lines) : lines_{lines} {}

  /// The next puzzle, or nothing at the end. Throws input_error.
  std::optional<layout> next() {
    std::vector<std::string_view> words = next_row(true);
    if (words.empty()) return std::nullopt;
    const std::size_t width = words.size();
    const std::size_t cells = width == 3 || width == 4 ? width * width : width;
    if (cells != 9 && cells != 16)
      lines_.fail("has " + std::to_string(width) +
                  " cells, but a row needs 3 or 4, and a puzzle 9 or 16");
    layout tiles;
    for (;; words = next_row(false)) {
      if (words.empty()) lines_.fail("the input ends before the last row of the grid");
      if (words.size() != width)
        lines_.fail("has " + std::to_string(words.size()) +
                    " cells, but the rows of this grid have " + std::to_string(width));
      for (const std::string_view word : words) tiles.push_back(tile(word, cells, tiles));
      if (tiles.size() == cells) return tiles;
    }
  }

 private:
  static bool is_blank(std::string_view word) {
    return word.find_first_not_of("_.xX*-") == std::string_view::npos && word.size() <= 2;
  }

  /// The cells of the next line that has any.
  std::vector<std::string_view> next_row(bool allows_titles) {
    while (const std::optional<std::string_view> line = lines_.next()) {
      if (line->find_first_not_of("-+=| ") == std::string_view::npos) continue;  // a rule
      std::vector<std::string_view> words =
          backtrack::cli::split(line->substr(0, line->find('#')), " \t,;|[](){}\"");
      if (words.empty() || (allows_titles && is_title(words))) continue;
      if (words.size() > 1 || (words[0].size() != 3 && words[0].size() != 9)) return words;
      std::vector<std::string_view> digits(words[0].size());  // the 8-puzzle needs no spaces
      for (std::size_t i = 0; i < digits.size(); ++i) digits[i] = words[0].substr(i, 1);
      return digits;
    }
    return {};
  }

  /// A row with a slip of the finger must be an error, and never pass for a title.
  static bool is_title(const std::vector<std::string_view>& words) {
    const auto has_digit = [](std::string_view word) {
      return word.find_first_of("0123456789") != std::string_view::npos;
    };
    return !has_digit(words[0]) && words[0].size() > 2 &&
           std::ranges::count_if(words, has_digit) < 3;
  }

  unsigned tile(std::string_view word, std::size_t cells, const layout& earlier) const {
    const unsigned number =
        is_blank(word) ? 0 : lines_.number(word, "a tile", 0U, static_cast<unsigned>(cells - 1));
    if (std::ranges::count(earlier, number) > 0)
      lines_.fail((number == 0 ? "the blank" : "the tile " + std::to_string(number)) +
                  " is there twice");
    return number;
  }

  backtrack::cli::line_reader& lines_;
};

}  // namespace sliding
