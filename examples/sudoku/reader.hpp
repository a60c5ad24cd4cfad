// Reads sudokus, each on one line or in nine rows.
#pragma once

#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "line.hpp"
#include "sudoku.hpp"

namespace sudoku {

class reader {
 public:
  explicit reader(backtrack::cli::line_reader& lines) : lines_{lines} {}

  /// The next puzzle, or nothing at the end. Throws input_error.
  ///
  /// A grid is given out only when what follows shows that it has nine rows: a gap, or nine more.
  /// So one with a row too few is never made up from the next.
  std::optional<clues> next() {
    while (rows() < 18 && peek()) {
      const bool is_row = ahead_->cells.size() == 9;
      const bool is_puzzle = ahead_->cells.size() == 81;
      const bool gap = lines_.line() > last_line_ + 1 || ahead_->kind == line::kind::comment ||
                       (ahead_->kind == line::kind::rule && rows() % 3 != 0);
      if (rows() > 0 && (is_puzzle || ahead_->kind == line::kind::title)) break;
      if (rows() >= 9 && gap) break;
      if (is_row) row_lines_.push_back(lines_.line());
      last_line_ = lines_.line();
      cells_ += ahead_->cells;
      ahead_.reset();
      if (is_puzzle) return take();
    }
    if (rows() == 0) return finish();
    if (rows() % 9 != 0 && !fault_) {
      throw backtrack::cli::input_error{row_lines_.front(),
                                        "the grid that starts here runs to line " +
                                            std::to_string(row_lines_.back()) + " with " +
                                            std::to_string(rows()) + " rows, but a grid needs 9"};
    }
    row_lines_.erase(row_lines_.begin(), row_lines_.begin() + 9);
    return take();
  }

 private:
  std::size_t rows() const { return row_lines_.size(); }

  /// Makes `ahead_` the next line, and says whether there is one.
  bool peek() {
    if (ahead_) return true;
    try {
      if (fault_) std::rethrow_exception(fault_);
      if (const std::optional<std::string_view> text = lines_.next())
        ahead_ = classify(*text, lines_);
    } catch (const backtrack::cli::input_error&) {
      if (rows() < 9) throw;
      fault_ = std::current_exception();  // the grid before it is whole, and is answered first
      return false;
    }
    if (ahead_ && ahead_->kind == line::kind::title && first_title_ == 0)
      first_title_ = lines_.line();
    return ahead_.has_value();
  }

  clues take() {
    clues given{};
    for (std::size_t i = 0; i < given.size(); ++i) {
      if (cells_[i] >= '1' && cells_[i] <= '9')
        given[i] = static_cast<std::uint8_t>(cells_[i] - '0');
    }
    cells_.erase(0, given.size());
    any_ = true;
    return given;
  }

  std::nullopt_t finish() const {
    if (!any_ && first_title_ != 0)
      throw backtrack::cli::input_error{first_title_, "there is text, but no puzzle"};
    return std::nullopt;
  }

  backtrack::cli::line_reader& lines_;
  std::optional<line> ahead_;
  std::exception_ptr fault_;
  std::string cells_;                   ///< of the rows not yet given out
  std::vector<std::size_t> row_lines_;  ///< their line numbers
  std::size_t last_line_ = 0;
  std::size_t first_title_ = 0;
  bool any_ = false;
};

}  // namespace sudoku
