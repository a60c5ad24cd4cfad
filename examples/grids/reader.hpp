// Reads square grids, each on one line or a row to a line. README.md has the rules.
#pragma once

#include <algorithm>
#include <backtrack/cli/line_reader.hpp>
#include <cmath>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "cells.hpp"

namespace grids {

/// What a program reads.
struct format {
  std::vector<std::size_t>
      sides{};               ///< none for one grid of any side, whose symbols may be letters
  bool is_numbered = false;  ///< a number may stand before a puzzle on one line
  bool has_goals = false;    ///< a second grid may follow it on that line
  std::function<std::string(std::size_t)> advice{};  ///< on a line with that many cells
};

inline constexpr std::size_t largest_side = 64;

struct grid {
  std::size_t side = 0;
  grids::cells cells{};              ///< row by row
  std::vector<std::size_t> lines{};  ///< of the rows
  grids::cells goal{};               ///< if its line has a second grid

  [[noreturn]] void fail(std::size_t cell, const std::string& cause) const {
    throw backtrack::cli::input_error{lines[cell / side], cause};
  }
};

class reader {
 public:
  reader(backtrack::cli::line_reader& lines, format wanted)
      : lines_{lines}, wanted_{std::move(wanted)} {
    lines.keep_outer_tabs();
  }

  /// The next grid, or nothing at the end. Throws input_error.
  ///
  /// A grid is given out only when what follows shows that it is square: a gap, or as many rows
  /// again. So one with a row too few is never made up from the next.
  std::optional<grid> next() {
    while ((has_any_side() || rows() < 2 * side() || rows() == 0) && peek()) {
      const line_kind kind = ahead_->kind;
      const bool is_rule = kind == rule || (kind == doubtful && !counts(*ahead_));
      const bool is_gap = ahead_->number > last_line_ + 1 || kind == comment ||
                          (is_rule && rows() % 3 != 0) ||
                          (kind == row && ahead_->cells.size() != side());
      if (rows() > 0 && (kind == whole || kind == title || kind == size)) break;
      if (rows() > 0 && rows() >= side() && is_gap && !has_any_side()) break;
      line taken = *std::exchange(ahead_, std::nullopt);
      last_line_ = taken.number;
      if (kind == whole || kind == title) pending_.clear();
      if (kind == whole) return grid_of({&taken, 1}, root_of(taken.cells.size()));
      if (kind == size) sizes_ = {taken};
      if (pending_.size() == 4 * largest_side) drop_rules();
      if (pending_.size() > 2 * largest_side && rows() > 2 * largest_side)
        fail(taken, "there are too many rows");
      if (kind == row || kind == doubtful) pending_.push_back(std::move(taken));
    }
    if (has_any_side() && !pending_.empty()) settle_side();
    if (rows() > 0) return take_grid();
    if (!sizes_.empty()) fail(sizes_[0], "this number is followed by no grid");
    if (grids_ == 0 && first_title_ != 0)
      throw backtrack::cli::input_error{first_title_, "there is text, but no puzzle"};
    return std::nullopt;
  }

 private:
  /// A line of dashes, stars or empty fields is doubtful: it may be a rule or a row of blanks.
  enum line_kind { comment, title, rule, doubtful, size, row, whole };

  struct line {
    line_kind kind;
    std::size_t number;
    grids::cells cells{};
    grids::cells words{};  ///< if it has one or two
    grids::cells goal{};
  };

  [[noreturn]] static void fail(const line& at, const std::string& cause) {
    throw backtrack::cli::input_error{at.number, cause};
  }

  static std::size_t root_of(std::size_t n) { return static_cast<std::size_t>(std::sqrt(n)); }
  static bool is_sure(const line& each) { return each.kind == row; }
  bool has_any_side() const { return wanted_.sides.empty(); }

  /// Of the pending rows.
  std::size_t side() const {
    const auto first = std::ranges::find_if(pending_, is_sure);
    return first == pending_.end() ? 0 : first->cells.size();
  }

  /// A doubtful line can be a row only where other rows write their blanks that way.
  bool counts(const line& each) const {
    return is_sure(each) ||
           (each.cells.size() == side() && std::ranges::any_of(pending_, [&](const line& other) {
              return is_sure(other) && std::ranges::count(other.cells, each.cells[0]) > 0;
            }));
  }

  std::size_t rows() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(pending_, [this](const line& each) { return counts(each); }));
  }

  void drop_rules() {
    for (line& each : pending_) each.kind = counts(each) ? each.kind : rule;
    std::erase_if(pending_, [](const line& each) { return each.kind == rule; });
  }

  /// Makes `ahead_` the next line, and says whether there is one.
  bool peek() {
    try {
      if (fault_) std::rethrow_exception(fault_);
      for (std::optional<std::string_view> text; !ahead_ && (text = lines_.next());) {
        ahead_ = classify(plain_text(*text));
        if (has_only(*text, " \t") && ahead_->kind != doubtful) ahead_.reset();
      }
    } catch (const backtrack::cli::input_error&) {
      if (rows() == 0 || rows() < side() || has_any_side()) throw;
      fault_ = std::current_exception();  // the grid before it is whole, and is answered first
    }
    if (ahead_ && ahead_->kind == title && first_title_ == 0) first_title_ = ahead_->number;
    return ahead_.has_value();
  }

  line classify(const std::string& text) {
    const std::size_t number = lines_.line();
    const std::size_t least = has_any_side() ? 81 : wanted_.sides[0] * wanted_.sides[0];
    const auto digits_end =
        std::ranges::find_if(text, [](char c) { return (c < '0' || c > '9') && c != '.'; });
    // Files of millions of puzzles have lines like this, and reading must keep up with solving.
    if (least > 9 && !has_any_side() && !is_skipping_ &&
        std::cmp_equal(digits_end - text.begin(), least) &&
        (digits_end == text.end() || count_of({&*digits_end, 1}, " \t,;:|") > 0))
      return {whole, number, unpacked({text.substr(0, least)})};
    if (const std::optional<std::string> value = value_of_setting(text); value && !is_skipping_)
      return {value->empty() ? title : size, number, {}, {*value}};
    const bool is_title = !could_hold_cells(text, least, has_any_side() && !text.starts_with('['));
    if (is_title &&
        text.starts_with('[')) {  // a saved game has [Puzzle], and then the player's progress
      const bool is_puzzle = backtrack::cli::lower_case(text).starts_with("[puzzle");
      is_saved_game_ = is_saved_game_ || is_puzzle;
      is_skipping_ = is_saved_game_ && !is_puzzle;
    }
    if (is_skipping_ || (is_title && has_any_side())) return {title, number};
    if (text.empty()) return {comment, number};
    const bool is_drawn =
        count_of(text, "+=") > 0 || (text.find("---") < text.size() && count_of(text, ".") > 0);
    if (is_drawn && count_of(text, "-*.") + count_of(text, separators) == text.size())
      return {rule, number};

    const bool is_doubtful = count_of(text, "-*") + count_of(text, separators) == text.size();
    line found{is_doubtful ? doubtful : row, number, cells_of(text, has_any_side())};
    if (found.cells.empty()) return {rule, number};
    if (const auto words = backtrack::cli::split(text, separators); words.size() <= 2)
      found.words.assign(words.begin(), words.end());
    if (has_any_side()) return check_limit(std::move(found));
    if (wanted_.has_goals && has_goal(text, found)) return found;
    const std::vector<std::string_view> parts = parts_of(text, std::max<std::size_t>(7, least / 2));
    for (const std::string_view part : parts) {
      found.cells = cells_of(part, false);
      if (could_hold_cells(part, least, false) && fits(found)) return found;
    }
    if (is_doubtful || is_title) return {is_title ? title : rule, number};
    if (is_size(found)) return {size, number, {}, found.words};
    const std::size_t count = cells_of(parts[0], false).size();
    fail(found, "has " + std::to_string(count) + " cells, but " + wanted_.advice(count));
  }

  bool fits(line& found) const {
    cells& all = found.cells;
    for (const std::size_t n : wanted_.sides) {
      if (fit(all, n)) return true;
      if (found.kind == doubtful) continue;
      // A number at each end would leave open which of them is no cell.
      if (wanted_.is_numbered && all.size() == n * n + 1 && !all.back().empty() &&
          (all.front() != all.back() || all.front() == std::to_string(grids_ + 1)))
        all.erase(all.begin());
      if (fit(all, n * n)) return found.kind = whole, true;
    }
    return false;
  }

  /// Whether the line has two whole grids, perhaps with an arrow between them.
  bool has_goal(std::string text, line& found) const {
    for (const std::string_view arrow : {"->", "=>", "\xE2\x86\x92", " to "}) {
      if (const std::size_t at = text.find(arrow); at < text.size())
        text.replace(at, arrow.size(), " ");
    }
    cells all;
    for (const std::string_view word :
         backtrack::cli::split(std::string_view{text}.substr(text.rfind(':') + 1), separators)) {
      const cells own = word.size() == 9 ? unpacked({std::string{word}}) : cells{std::string{word}};
      all.insert(all.end(), own.begin(), own.end());
    }
    if (wanted_.is_numbered && all.size() % 2 == 1) all.erase(all.begin());
    const auto is_cell = [](const std::string& cell) {
      return is_one_cell(cell) && has_only(cell, digits_and_blanks);
    };
    const auto is_twice = [&](std::size_t n) { return all.size() == 2 * n * n; };
    if (std::ranges::none_of(wanted_.sides, is_twice) || !std::ranges::all_of(all, is_cell))
      return false;
    const auto middle = all.begin() + std::ssize(all) / 2;
    found = {whole, found.number, {all.begin(), middle}, {}, {middle, all.end()}};
    return true;
  }

  /// One number, or the same one twice.
  static bool is_size(const line& each) {
    const cells& words = each.words;
    return !words.empty() && words[0].size() <= 2 && has_only(words[0], digits) &&
           words[0] == words.back();
  }

  static line check_limit(line found) {
    const std::size_t count = found.cells.size();
    if (count <= largest_side + 1 || found.kind == doubtful) return found;
    if (root_of(count) > largest_side || !fit(found.cells, root_of(count) * root_of(count)))
      fail(found, "has " + std::to_string(count) +
                      " cells; the limit is 64 for a row, and 64 by 64 for a line");
    return {whole, found.number, std::move(found.cells)};
  }

  /// For a grid of any side, once all its lines are known.
  void settle_side() {
    if (rows() == 0 && pending_.size() == pending_[0].cells.size()) pending_[0].kind = row;
    if (rows() == 0) return;
    while (rows() > 1 && take_header()) {
    }
    std::size_t widest = 0;
    for (const line& each : pending_)
      widest = std::max(widest, is_sure(each) ? each.cells.size() : 0);
    const bool has_spare_column =
        rows() + 1 == widest && std::ranges::all_of(pending_, [&](const line& each) {
          return each.cells.size() < widest || each.cells.back().empty();
        });
    for (line& each : pending_) fit(each.cells, widest - (has_spare_column ? 1 : 0));
  }

  /// Takes off the first row if it can't be one, and is a size, one word, or letters above numbers.
  bool take_header() {
    const auto first = std::ranges::find_if(pending_, is_sure);
    const auto last = std::find_if(pending_.rbegin(), pending_.rend(), is_sure);
    const std::size_t width = last->cells.size();
    const bool is_spare = std::cmp_greater(std::ranges::count_if(pending_, is_sure), width);
    if (first->cells.size() == width && !is_spare) return false;
    const auto is_letter = [](const std::string& cell) {
      return !has_only(cell, digits_and_blanks);
    };
    const auto has_letter = [&](const line& each) {
      return std::ranges::any_of(each.cells, is_letter);
    };
    const bool is_title =
        std::ranges::all_of(first->cells, is_letter) &&
        (first->words.size() == 1 ? first->cells.size() != width
                                  : std::none_of(first + 1, pending_.end(), has_letter));
    if (is_size(*first)) sizes_.push_back(*first);
    if (!is_size(*first) && !is_title) return false;
    pending_.erase(pending_.begin(), first + 1);
    return true;
  }

  grid take_grid() {
    drop_rules();
    const std::size_t n = side();
    line first = pending_.front();
    const bool is_whole =
        has_any_side() && pending_.size() == 1 && n >= 16 && root_of(n) * root_of(n) == n;
    if (is_whole) return pending_.clear(), grid_of({&first, 1}, root_of(n));
    if (n > largest_side) fail(first, "has " + std::to_string(n) + " cells; the limit is 64");
    if (std::cmp_equal(std::ranges::count_if(pending_, is_sure), n))
      std::erase_if(pending_, std::not_fn(is_sure));
    for (const line& each : pending_) {
      if (each.cells.size() != n)
        fail(each, "has " + std::to_string(each.cells.size()) + " cells, but the first row has " +
                       std::to_string(n));
      if (!is_sure(each) && pending_.size() > n)
        fail(each, "this may be a rule or a row of blanks; leave an empty line between grids");
    }
    if (pending_.size() % n != 0 && !fault_)
      fail(first, "the grid that starts here runs to line " +
                      std::to_string(pending_.back().number) + " with " +
                      std::to_string(pending_.size()) + " rows of " + std::to_string(n) +
                      " cells, and so is not square");
    grid made = grid_of({pending_.data(), n}, n);
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(n));
    return made;
  }

  grid grid_of(std::span<line> rows, std::size_t n) {
    for (const line& header : std::exchange(sizes_, {})) {
      const std::size_t given = std::stoul(header.words[0]);
      if (given != n && given * given != n && given != 1)
        fail(header, "this number seems to be a size, but the grid is " + std::to_string(n) +
                         " by " + std::to_string(n));
    }
    grid made{.side = n, .goal = rows[0].goal};
    made.cells = std::move(rows[0].cells);
    for (const line& each : rows.subspan(1))
      made.cells.insert(made.cells.end(), each.cells.begin(), each.cells.end());
    bool has_labels = n > 2 && made.cells[0].empty();
    for (std::size_t i = 0; i < n; ++i) {
      made.lines.push_back(rows[std::min(i, rows.size() - 1)].number);
      has_labels =
          has_labels &&
          (i == 0 || (made.cells[i] == std::to_string(i) && made.cells[i * n] == made.cells[i]));
    }
    if (has_labels)
      made.fail(
          0, "the first row and column seem to be labels; remove them, or put a dot in the corner");
    ++grids_;
    return made;
  }

  backtrack::cli::line_reader& lines_;
  format wanted_;
  std::optional<line> ahead_;
  std::exception_ptr fault_;
  std::vector<line> pending_;  ///< the rows that have not been given out
  std::vector<line> sizes_;    ///< above those
  std::size_t last_line_ = 0;
  std::size_t first_title_ = 0;
  std::size_t grids_ = 0;
  bool is_saved_game_ = false;
  bool is_skipping_ = false;
};

}  // namespace grids
