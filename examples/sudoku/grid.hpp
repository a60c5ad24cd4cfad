// What is still possible in a sudoku, and the deductions that narrow it.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "band.hpp"

namespace sudoku {

/// Cells are 0 to 80, row by row, and digits 0 to 8.
class grid {
 public:
  grid() {
    for (auto& digits : places_) digits.fill(whole_band);
    open_.fill(whole_band);
  }

  /// A bit for each digit that `cell` can still take.
  unsigned digits_at(std::size_t cell) const {
    unsigned digits = 0;
    for (std::size_t digit = 0; digit < 9; ++digit)
      digits |= (places_[cell / 27][digit] >> cell % 27 & 1) << digit;
    return digits;
  }

  /// Leaves `digit` no other place in the row of `cell`. `deduce` draws the consequences.
  void place(std::size_t cell, std::size_t digit) {
    confine(cell / 27, digit, band{1} << cell % 27);
  }

  /// Applies all deductions until none gives more. Returns false on a contradiction.
  bool deduce() {
    while (changed_ != 0) {
      while (changed_ != 0) {
        const auto next = static_cast<std::size_t>(std::countr_zero(changed_));
        if (!follow_up(next / 9, next % 9)) return false;
      }
      for (std::size_t b = 0; b < 3; ++b) {
        if (!fill_forced_cells(b)) return false;
      }
    }
    return true;
  }

  /// After a contradiction that has left each cell a digit: 9 times the band, plus the digit, that
  /// has too few places.
  std::size_t stuck_at() const { return static_cast<std::size_t>(std::countr_zero(changed_)); }

  bool is_full() const { return (open_[0] | open_[1] | open_[2]) == 0; }

  /// An open cell with as few digits as any.
  std::size_t tightest_cell() const {
    std::size_t best = 0;
    int fewest = 10;
    for (std::size_t b = 0; b < 3; ++b) {
      const band pairs = open_[b] & ~crowding(b).thrice;
      if (pairs != 0) return 27 * b + static_cast<std::size_t>(std::countr_zero(pairs));
    }
    for (std::size_t cell = 0; cell < 81 && fewest > 3; ++cell) {
      if ((open_[cell / 27] >> cell % 27 & 1) == 0) continue;
      if (const int digits = std::popcount(digits_at(cell)); digits < fewest) {
        best = cell;
        fewest = digits;
      }
    }
    return best;
  }

 private:
  /// The cells of a band that have at least one, two and three digits left.
  struct at_least {
    band once = 0, twice = 0, thrice = 0;
  };

  at_least crowding(std::size_t b) const {
    at_least cells;
    for (const band places : places_[b]) {
      cells = {cells.once | places, cells.twice | (cells.once & places),
               cells.thrice | (cells.twice & places)};
    }
    return cells;
  }

  void rule_out(std::size_t b, std::size_t digit, band cells) {
    changed_ |= std::uint32_t{(places_[b][digit] & cells) != 0} << (9 * b + digit);
    places_[b][digit] &= ~cells;
  }

  void confine(std::size_t b, std::size_t digit, band cell) {
    rule_out(b, digit, (first_row << std::countr_zero(cell) / 9 * 9) & ~cell);
  }

  /// Draws the consequences of a change to the places of one digit in one band.
  bool follow_up(std::size_t b, std::size_t digit) {
    const band places = keep_paired(places_[b][digit]);
    if (places == 0) return false;
    rule_out((b + 1) % 3, digit, columns_claimed_by(places));
    rule_out((b + 2) % 3, digit, columns_claimed_by(places));
    if (const band filled = certain(places) & open_[b]; filled != 0) {
      open_[b] &= ~filled;
      for (std::size_t other = 0; other < 9; ++other) rule_out(b, other, filled);
    }
    places_[b][digit] = places;
    changed_ &= ~(1U << (9 * b + digit));
    return true;
  }

  /// A cell with one digit left takes it.
  bool fill_forced_cells(std::size_t b) {
    const at_least cells = crowding(b);
    const band forced = open_[b] & ~cells.twice;
    for (std::size_t digit = 0; forced != 0 && digit < 9; ++digit) {
      for (const band cell : backtrack::bits(places_[b][digit] & forced)) confine(b, digit, cell);
    }
    return cells.once == whole_band;
  }

  std::array<std::array<band, 9>, 3> places_{};  ///< by band and digit: where the digit can go
  std::array<band, 3> open_{};                   ///< the cells with no digit yet
  std::uint32_t changed_ = 0;                    ///< a bit for each of `places_` to follow up
};

}  // namespace sudoku
