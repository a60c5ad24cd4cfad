// A band is three rows of the grid, and so three boxes: 27 cells, which fit in one word.
//
// A digit stands once in each row of a band and once in each box, so its three places pair the rows
// with the boxes, in one of six ways. Where a row meets a box is a *triad*. A triad that is in none
// of the pairings still possible can be ruled out:
//
//     ooo ooo ooo        ... ooo ooo
//     ooo ... ...   ->   ooo ... ...      the second row needs the first box
//     ooo ooo ooo        ... ooo ooo
//
// That one rule does what players call hidden singles and locked candidates, and it is a table.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>

namespace sudoku {

/// Bit `9 * row + column` is a cell.
using band = std::uint32_t;

inline constexpr band whole_band = (1U << 27) - 1;
inline constexpr band first_row = 0777;
inline constexpr band first_column = 01001001;

template <std::invocable<band> Rule>
constexpr std::array<band, 512> tabulate(Rule rule) {
  std::array<band, 512> table{};
  for (band nine_bits = 0; nine_bits < table.size(); ++nine_bits)
    table[nine_bits] = rule(nine_bits);
  return table;
}

/// From the cells of a row, to a bit for each of its triads that has any.
inline constexpr auto triads_of_row = tabulate([](band row) {
  return band{(row & 07) != 0} | band{(row & 070) != 0} << 1 | band{(row & 0700) != 0} << 2;
});

/// From the nine triads of a band, to the cells of those that are in some pairing.
inline constexpr auto paired_cells = tabulate([](band triads) {
  band cells = 0;
  for (int top = 0; top < 3; ++top) {
    for (const int middle : {(top + 1) % 3, (top + 2) % 3}) {
      const int bottom = 3 - top - middle;
      const band needed = 01U << top | 010U << middle | 0100U << bottom;
      if ((triads & needed) == needed)
        cells |= 07U << 3 * top | 07000U << 3 * middle | 07000000U << 3 * bottom;
    }
  }
  return cells;
});

/// From the columns that a digit can use in a band, to the cells of those that are the only one in
/// their box. The digit is somewhere in such a column, and so not in it in the other bands.
inline constexpr auto claimed_columns = tabulate([](band columns) {
  band claimed = 0;
  for (const band box : {07U, 070U, 0700U}) {
    if (std::has_single_bit(columns & box)) claimed |= columns & box;
  }
  return claimed * first_column;
});

/// From the cells of a row, to the same if there is only one.
inline constexpr auto lone_cell =
    tabulate([](band row) { return std::has_single_bit(row) ? row : 0; });

/// What is left of a digit's places after the rule above. Nothing, if no pairing is.
constexpr band keep_paired(band places) {
  return places & paired_cells[triads_of_row[places & first_row] |
                               triads_of_row[places >> 9 & first_row] << 3 |
                               triads_of_row[places >> 18] << 6];
}

constexpr band columns_claimed_by(band places) {
  return claimed_columns[(places | places >> 9 | places >> 18) & first_row];
}

/// The places that are the only one in their row.
constexpr band certain(band places) {
  return lone_cell[places & first_row] | lone_cell[places >> 9 & first_row] << 9 |
         lone_cell[places >> 18] << 18;
}

}  // namespace sudoku
