// Reads sudokus, each on one line or in nine rows.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "line.hpp"
#include "rows.hpp"
#include "sudoku.hpp"

namespace sudoku {

class reader {
 public:
  explicit reader(backtrack::cli::line_reader& lines) : lines_{lines} {
    lines.treat_spaces_as(backtrack::cli::spaces::nothing);
  }

  /// The next puzzle, or nothing at the end. Throws input_error.
  ///
  /// A grid is given out only when what follows shows that it has nine rows: a gap, or nine more.
  /// So one with a row too few is never made up from the next.
  std::optional<clues> next() {
    while (rows_.size() < 18 && peek()) {
      const std::size_t rows = rows_.size();
      const bool is_puzzle = ahead_->cells.size() == 81;
      const bool is_title = ahead_->kind == line::kind::title;
      const bool is_rule = ahead_->kind == line::kind::rule ||
                           (is_doubtful(ahead_->cells) && !rows_.would_count(ahead_->cells));
      const bool gap = lines_.line() > last_line_ + 1 || ahead_->kind == line::kind::comment ||
                       (is_rule && rows % 3 != 0);
      if (rows > 0 && (is_puzzle || is_title)) break;
      if (rows >= 9 && gap) break;
      if (is_puzzle || is_title) rows_.drop_rules();
      last_line_ = lines_.line();
      const std::string cells = std::exchange(ahead_, std::nullopt)->cells;
      if (is_puzzle) return clues_of(cells);
      if (!cells.empty()) rows_.add(cells, last_line_);
    }
    if (rows_.size() > 0) return clues_of(rows_.take_grid(fault_ != nullptr));
    if (!any_ && first_title_ != 0)
      throw backtrack::cli::input_error{first_title_, "there is text, but no puzzle"};
    return std::nullopt;
  }

 private:
  /// Makes `ahead_` the next line, and says whether there is one.
  bool peek() {
    if (ahead_) return true;
    try {
      if (fault_) std::rethrow_exception(fault_);
      if (const std::optional<std::string_view> text = lines_.next()) {
        ahead_ = is_skipped(*text) ? line{line::kind::title}
                                   : classify(*text, any_ || rows_.size() > 0, lines_);
      }
    } catch (const backtrack::cli::input_error&) {
      if (rows_.size() < 9) throw;
      fault_ = std::current_exception();  // the grid before it is whole, and is answered first
      return false;
    }
    if (ahead_ && ahead_->kind == line::kind::title && first_title_ == 0)
      first_title_ = lines_.line();
    return ahead_.has_value();
  }

  /// A saved game has the section [Puzzle], and then others with the player's progress.
  bool is_skipped(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']') && !contents{text}.meant_as_cells()) {
      const std::string heading = backtrack::cli::lower_case(text);
      is_saved_game_ = is_saved_game_ || heading == "[puzzle]";
      skipping_ = is_saved_game_ && !heading.starts_with("[puzzle");
    }
    return skipping_;
  }

  clues clues_of(const std::string& cells) {
    clues given{};
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (cells[i] >= '1' && cells[i] <= '9') given[i] = static_cast<std::uint8_t>(cells[i] - '0');
    }
    any_ = true;
    return given;
  }

  backtrack::cli::line_reader& lines_;
  std::optional<line> ahead_;
  std::exception_ptr fault_;
  pending_rows rows_;
  std::size_t last_line_ = 0;
  std::size_t first_title_ = 0;
  bool any_ = false;
  bool is_saved_game_ = false;
  bool skipping_ = false;
};

}  // namespace sudoku
