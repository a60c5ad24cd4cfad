// Reads one square, a row to a line.
#pragma once

#include <algorithm>
#include <backtrack/cli/line_reader.hpp>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "square.hpp"

namespace latin_square {

class reader {
 public:
  reader(backtrack::cli::line_reader& lines, std::function<void(const std::string&)> warn)
      : lines_{lines}, warn_{std::move(warn)} {
    lines.treat_spaces_as(backtrack::cli::spaces::separators);
  }

  /// Throws input_error.
  square read() {
    std::optional<row> next = next_row();
    if (!next) lines_.fail("there is no square");
    row first = *next;
    next = next_row();
    if (next && is_the_order(first, *next)) first = *std::exchange(next, next_row());
    is_packed_ = next && first.cells.size() == 1;
    order_ = cells_of(first).size();
    if (order_ > largest_order)
      fail(first, "has " + std::to_string(order_) + " cells; the limit is " +
                      std::to_string(largest_order));

    for (add(first); next; next = next_row()) add(*next);
    if (made_.size() < order_)
      lines_.fail("the rows have " + std::to_string(order_) + " cells, but there are only " +
                  std::to_string(made_.size()) + " of them");
    if (has_zero_ && has_other_blank_ && !has_highest_)
      warn_("0 is read as a blank; the numbers go from 1 to " + std::to_string(order_));
    return std::move(made_);
  }

 private:
  struct row {
    std::size_t line;
    std::vector<std::string> cells;
  };

  [[noreturn]] static void fail(const row& at, const std::string& cause) {
    throw backtrack::cli::input_error{at.line, cause};
  }

  static bool looks_like_a_cell(std::string_view word) {
    return word.find_first_not_of("0123456789.-") == std::string_view::npos;
  }

  /// Skips comments, rules, and titles above the square.
  std::optional<row> next_row() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      const std::vector<std::string_view> words = backtrack::cli::split(*line, " \t,;|[]\"");
      const bool is_comment = line->find_first_of("#%/") == 0;
      const bool is_rule = line->find_first_not_of(" \t-+=|") == std::string_view::npos;
      const bool is_title =
          !has_rows_ && 2 * std::ranges::count_if(words, looks_like_a_cell) <= std::ssize(words);
      if (is_comment || is_rule || is_title || words.empty()) continue;
      has_rows_ = true;
      return row{lines_.line(), {words.begin(), words.end()}};
    }
    return std::nullopt;
  }

  /// Some files give the order on a line of its own.
  static bool is_the_order(const row& first, const row& second) {
    const std::size_t order =
        second.cells.size() > 1 ? second.cells.size() : second.cells[0].size();
    return order > 1 && first.cells == std::vector{std::to_string(order)};
  }

  std::vector<std::string> cells_of(const row& from) const {
    if (!is_packed_) return from.cells;
    std::vector<std::string> cells;
    for (const std::string& word : from.cells) {
      for (const char letter : word) cells.emplace_back(1, letter);
    }
    return cells;
  }

  void add(const row& from) {
    const std::vector<std::string> cells = cells_of(from);
    const std::string order = std::to_string(order_);
    if (cells.size() != order_)
      fail(from, "has " + std::to_string(cells.size()) + " cells, but the first row has " + order);
    if (is_packed_ && order_ > 9) fail(from, "above order 9, cells need spaces between them");
    if (made_.size() == order_)
      fail(from, "is one row too many for order " + order + "; a file holds one square");
    std::vector<int>& numbers = made_.emplace_back();
    for (const std::string& cell : cells) {
      const std::optional<int> number =
          cell == "." ? -1 : backtrack::cli::to_number(cell, -1, static_cast<int>(order_));
      if (!number)
        fail(from, "a cell must be a number from 1 to " + order + ", or `.`, 0 or -1, not " +
                       backtrack::cli::quote(cell));
      has_zero_ = has_zero_ || *number == 0;
      has_other_blank_ = has_other_blank_ || *number == -1;
      has_highest_ = has_highest_ || std::cmp_equal(*number, order_);
      numbers.push_back(std::max(*number, blank));
    }
  }

  backtrack::cli::line_reader& lines_;
  std::function<void(const std::string&)> warn_;
  square made_;
  std::size_t order_ = 0;
  bool has_rows_ = false;
  bool is_packed_ = false;  ///< each letter is a cell

  // These tell of a file that counts from 0.
  bool has_zero_ = false;
  bool has_other_blank_ = false;
  bool has_highest_ = false;
};

}  // namespace latin_square
