// Finds the cells in one line of a sudoku file, among titles, rules and further columns.
#pragma once

#include <algorithm>
#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sudoku {

struct line {
  enum class kind { cells, rule, comment, title };

  line::kind kind;
  std::string cells{};  ///< as written, without what separates them
};

inline bool is_cell(char letter) {
  return std::string_view{"0123456789.xX_"}.find(letter) != std::string_view::npos;
}

/// Whether a byte may stand between cells. Those above ASCII are for box-drawing characters.
inline bool is_separator(std::string_view text, std::size_t i) {
  const auto draws_box = [&](std::size_t back) {
    return i >= back && (text.substr(i - back).starts_with("\xE2\x94") ||
                         text.substr(i - back).starts_with("\xE2\x95"));
  };
  return std::string_view{" \t,;:|!+-=*/\"'[](){}"}.find(text[i]) != std::string_view::npos ||
         draws_box(0) || draws_box(1) || draws_box(2);
}

/// The cells of some text, and whatever is neither a cell nor a separator.
struct contents {
  std::string cells;
  std::string strays;

  explicit contents(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (is_cell(text[i])) {
        cells += text[i];
      } else if (!is_separator(text, i)) {
        strays += text[i];
      }
    }
  }

  /// Cells with a slip of the finger must be an error, and never pass for a title.
  bool meant_as_cells() const {
    return strays.empty() || (cells.size() >= 5 && cells.size() > strays.size());
  }
};

/// The part of a line that holds its puzzle or row, without the other columns.
inline std::string_view puzzle_column(std::string_view text) {
  const std::vector<std::string_view> columns = backtrack::cli::split(text, " \t,;:|");
  for (const std::string_view column : columns) {
    const contents found{column};
    if (found.cells.size() > 40 && found.meant_as_cells()) return column;
  }
  // The cells are spread out, so a further column shows by having words.
  const auto words = std::ranges::find_if(
      columns, [](std::string_view column) { return !contents{column}.strays.empty(); });
  if (words == columns.end()) return text;
  const std::string_view before =
      text.substr(0, static_cast<std::size_t>(words->data() - text.data()));
  const std::size_t cells = contents{before}.cells.size();
  return cells == 9 || cells == 81 ? before : text;
}

/// Throws input_error for a line that is meant as cells, but is neither a row nor a whole puzzle.
inline line classify(std::string_view text, const backtrack::cli::line_reader& source) {
  if (text.starts_with('#') || text.starts_with('%') || text.starts_with("//"))
    return {line::kind::comment};
  const contents found{puzzle_column(text)};
  if (!found.meant_as_cells()) return {line::kind::title};
  if (!found.strays.empty()) {
    source.fail("a cell must be a digit or one of . x _, not " +
                backtrack::cli::quote(found.strays.substr(0, 1)));
  }
  const std::size_t count = found.cells.size();
  if (count == 9 || count == 81) return {line::kind::cells, found.cells};
  const bool dotted_rule = text.find("---") != std::string_view::npos &&
                           found.cells.find_first_not_of('.') == std::string::npos;
  if (count == 0 || dotted_rule) return {line::kind::rule};
  source.fail("has " + std::to_string(count) + " cells, but a row needs 9 and a puzzle 81");
}

}  // namespace sudoku
