// Reads the cases of a POJ-1321 file: `n k`, then n rows of `#` and `.`, up to `-1 -1`.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "chessboard.hpp"

namespace chessboard {

class reader {
 public:
  explicit reader(backtrack::cli::line_reader& lines) : lines_{lines} {
    lines.treat_spaces_as(backtrack::cli::spaces::nothing);
  }

  /// The next case, or nothing at the end. Throws input_error.
  std::optional<rooks> next() {
    const std::optional<std::string_view> line =
        std::exchange(at_start_, false) ? after_title() : lines_.next();
    if (!line) return std::nullopt;
    const std::vector<std::string_view> words = backtrack::cli::split(*line, separators);
    if (words.size() != 2 || is_row(*line)) lines_.fail(expected_header(*line));
    if (words[0] == "-1" && words[1] == "-1") return std::nullopt;
    const int n = lines_.number(words[0], "n", 0, largest_board);
    const int k = lines_.number(words[1], "k", 0, std::numeric_limits<int>::max());
    std::vector<std::uint64_t> usable(static_cast<std::size_t>(n));
    for (int row = 0; std::uint64_t& cells : usable) cells = read_row(row++, n);
    return rooks{std::move(usable), k};
  }

 private:
  static constexpr std::string_view separators = " \t,;";

  static bool is_row(std::string_view line) {
    return line.find_first_not_of("#. \t,;") == std::string_view::npos;
  }
  static bool starts_with_digit(std::string_view line) {
    return std::isdigit(static_cast<unsigned char>(line.front())) != 0;
  }
  static std::string expected_header(std::string_view line) {
    return "expected a case, `n k`, or the end, `-1 -1`, not " + backtrack::cli::quote(line);
  }

  /// The first line; or the second, if the first has words and the second starts a case.
  std::optional<std::string_view> after_title() {
    std::optional<std::string_view> line = lines_.next();
    if (!line || starts_with_digit(*line) || line->starts_with('-') || line->starts_with('+') ||
        is_row(*line))
      return line;
    const backtrack::cli::input_error no_title{lines_.line(), expected_header(*line)};
    line = lines_.next();
    if (!line || !starts_with_digit(*line)) throw backtrack::cli::input_error{no_title};
    return line;
  }

  std::uint64_t read_row(int row, int n) {
    const auto name = [&] { return "row " + std::to_string(row + 1) + " of " + std::to_string(n); };
    const std::optional<std::string_view> line = lines_.next();
    if (!line) lines_.fail(name() + " is missing: the input ends here");
    if (line->find_first_of("#.") == std::string_view::npos)
      lines_.fail(name() + " is missing: found " + backtrack::cli::quote(*line));
    std::uint64_t usable = 0;
    int cells = 0;
    for (const char cell : *line) {
      if (separators.find(cell) != std::string_view::npos) continue;
      if (cell != '#' && cell != '.')
        lines_.fail("a cell must be # or ., not " + backtrack::cli::quote({&cell, 1}));
      if (cell == '#' && cells < n) usable |= std::uint64_t{1} << cells;
      ++cells;
    }
    if (cells != n)
      lines_.fail(name() + " is too " + (cells < n ? "short" : "long") + ": it has " +
                  std::to_string(cells) + " cells");
    return usable;
  }

  backtrack::cli::line_reader& lines_;
  bool at_start_ = true;
};

}  // namespace chessboard
