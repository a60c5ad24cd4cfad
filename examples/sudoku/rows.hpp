// The rows that have been read, and not yet given out as a grid.
//
// A line of nine dashes, stars or empty fields is *doubtful*: it may be a rule or a row of blanks.
// It is a row only where other rows write their blanks that way, and there would be too few without
// it.
#pragma once

#include <algorithm>
#include <backtrack/cli/errors.hpp>
#include <cstddef>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

namespace sudoku {

inline bool is_doubtful(const std::string& cells) {
  return !cells.empty() && cells.find_first_not_of("-*,") == std::string::npos;
}

class pending_rows {
 public:
  void add(std::string cells, std::size_t line) {
    if (rows_.size() == 64) drop_rules();  // memory stays bounded, however many there are
    rows_.push_back({std::move(cells), line});
  }

  /// Whether `cells` could be a row, to judge by the others.
  bool would_count(const std::string& cells) const {
    return !is_doubtful(cells) || std::ranges::any_of(rows_, [&](const row& other) {
      return !is_doubtful(other.cells) && other.cells.find(cells[0]) != std::string::npos;
    });
  }

  /// With the doubtful lines that could be rows.
  std::size_t size() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows_, [this](const row& each) { return would_count(each.cells); }));
  }

  /// Forgets the doubtful lines that nothing so far suggests are rows.
  void drop_rules() {
    std::vector<row> kept;
    std::ranges::copy_if(rows_, std::back_inserter(kept),
                         [this](const row& each) { return would_count(each.cells); });
    rows_ = std::move(kept);
  }

  /// The cells of the first nine rows. Throws input_error unless the rows make whole grids, or else
  /// `may_have_more` says that the rest have not been read.
  std::string take_grid(bool may_have_more) {
    drop_rules();
    const auto doubtful = [](const row& each) { return is_doubtful(each.cells); };
    if (std::ssize(rows_) - std::ranges::count_if(rows_, doubtful) == 9)
      std::erase_if(rows_, doubtful);
    if (const auto found = std::ranges::find_if(rows_, doubtful);
        found != rows_.end() && rows_.size() > 9) {
      throw backtrack::cli::input_error{
          found->line, "this may be a rule or a row of blanks; leave an empty line between grids"};
    }
    if (rows_.size() % 9 != 0 && !may_have_more) {
      throw backtrack::cli::input_error{
          rows_.front().line, "the grid that starts here runs to line " +
                                  std::to_string(rows_.back().line) + " with " +
                                  std::to_string(rows_.size()) + " rows, but a grid needs 9"};
    }
    std::string cells;
    for (std::size_t i = 0; i < 9; ++i) cells += rows_[i].cells;
    rows_.erase(rows_.begin(), rows_.begin() + 9);
    return cells;
  }

 private:
  struct row {
    std::string cells;
    std::size_t line;
  };

  std::vector<row> rows_;
};

}  // namespace sudoku
