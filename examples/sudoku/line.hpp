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
  std::string cells{};  ///< as written, without what separates them. An empty field is `,`
};

inline bool is_whole(std::string_view cells) { return cells.size() == 9 || cells.size() == 81; }

inline bool is_one_of(std::string_view letters, char letter) {
  return letters.find(letter) != std::string_view::npos;
}

/// Whether a byte may stand between cells. Those above ASCII are for box-drawing characters.
inline bool is_separator(std::string_view text, std::size_t i) {
  const auto draws_box = [&](std::size_t back) {
    return i >= back && (text.substr(i - back).starts_with("\xE2\x94") ||
                         text.substr(i - back).starts_with("\xE2\x95"));
  };
  return is_one_of(" \t,;:|!+-=*/\"'[](){}", text[i]) || draws_box(0) || draws_box(1) ||
         draws_box(2);
}

/// The cells of some text, and whatever is neither a cell nor a separator.
struct contents {
  std::string cells;
  std::string strays;

  /// `blanks` are those besides the usual ones.
  explicit contents(std::string_view text, std::string_view blanks = "") {
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (is_one_of("0123456789.xX_", text[i]) || is_one_of(blanks, text[i])) {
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
    const contents found{column, "-*"};
    if (found.cells.size() > 40 && found.meant_as_cells()) return column;
  }
  // The cells are spread out, so a further column shows by having words.
  const auto words = std::ranges::find_if(
      columns, [](std::string_view column) { return !contents{column}.strays.empty(); });
  if (words == columns.end()) return text;
  const std::string_view before =
      text.substr(0, static_cast<std::size_t>(words->data() - text.data()));
  return is_whole(contents{before}.cells) ? before : text;
}

/// `text` with a dot for each -1 that is a word of its own.
inline std::string without_minus_ones(std::string_view text) {
  std::string plain = " " + std::string{text} + " ";
  for (std::size_t i = 0; (i = plain.find("-1", i)) != std::string::npos; ++i) {
    if (is_one_of(" \t,;|\"'[({", plain[i - 1]) && is_one_of(" \t,;|\"'])}", plain[i + 2]))
      plain.replace(i, 2, ". ");
  }
  return plain;
}

/// A cell for each field between commas or semicolons, or none if some field has several.
inline std::string cells_by_field(std::string_view text) {
  std::string cells;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find_first_of(",;", start);
    const std::string field = contents{text.substr(start, end - start), "-*"}.cells;
    if (field.size() > 1) return "";
    cells += field.empty() ? "," : field;
  }
  if (cells.size() == 10 && cells.back() == ',') cells.pop_back();  // a separator ends the row
  return cells;
}

/// Dashes, stars and commas usually separate cells. They stand for blanks only in a line that has
/// no other blank, and only if that gives it the right length.
inline std::string cells_of(std::string_view text) {
  std::string usual = contents{text}.cells;
  if (is_whole(usual) || text.find_first_of("0.xX_+") != std::string_view::npos) return usual;
  for (const std::string& other : {cells_by_field(text), contents{text, "-*"}.cells}) {
    if (other.size() == 9 || (other.size() == 81 && !usual.empty())) return other;
  }
  return usual;
}

/// For a line that doesn't suit a 9 by 9 sudoku: the size of one that it would suit, if any.
inline std::string other_size(std::string_view text) {
  const contents found{text};
  const std::size_t letters = found.cells.size() + found.strays.size();
  const std::size_t words = backtrack::cli::split(text, " \t,;|").size();
  std::string sizes;
  for (const std::size_t n : {4U, 6U, 12U, 16U, 25U, 36U}) {
    const bool is_row = letters == n || (words == n && letters <= 2 * n);
    const bool is_puzzle =
        (letters == n * n && (n > 9 || found.strays.empty())) || (n > 9 && words == n * n);
    if (is_row || is_puzzle)
      sizes += (sizes.empty() ? "a " : " or a ") + std::to_string(n) + " by " + std::to_string(n);
  }
  return sizes.empty() ? ""
                       : "; this seems to be " + sizes +
                             " sudoku, and only 9 by 9 is solved here; `latin_square --boxes` "
                             "takes 4, 16, 25 and larger squares";
}

/// Throws input_error for a line that is meant as cells, but is neither a row nor a whole puzzle.
inline line classify(std::string_view text, bool within_grid,
                     const backtrack::cli::line_reader& source) {
  if (text.starts_with('#') || text.starts_with('%') || text.starts_with("//"))
    return {line::kind::comment};
  const std::string column = without_minus_ones(puzzle_column(text));
  const contents found{column};
  if (!found.meant_as_cells()) return {line::kind::title};
  const auto fail = [&](const std::string& cause) {
    source.fail(cause + (within_grid ? "" : other_size(column)));
  };
  if (!found.strays.empty())
    fail("a cell must be a digit or a blank, not " +
         backtrack::cli::quote(found.strays.substr(0, 1)));
  const std::string cells = cells_of(column);
  if (is_whole(cells)) return {line::kind::cells, cells};
  const bool dotted_rule = text.find("---") != std::string_view::npos &&
                           cells.find_first_not_of('.') == std::string::npos;
  if (!cells.empty() && !dotted_rule)
    fail("has " + std::to_string(cells.size()) + " cells, but a row needs 9 and a puzzle 81");
  return {line::kind::rule};
}

}  // namespace sudoku
