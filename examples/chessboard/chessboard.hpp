// POJ-1321: put k pieces on the usable cells of a board, no two in one row or column.
//
// A state is the next row, the columns taken and the pieces still in hand. A move puts a piece in
// one column of that row, or skips the row.
#pragma once

#include <backtrack/bits.hpp>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace chessboard {

inline constexpr int largest_board = 64;

class rooks {
 public:
  /// `usable` has a mask for each row, with a bit for each `#`.
  rooks(std::vector<std::uint64_t> usable, int pieces)
      : usable_{std::move(usable)}, usable_from_(usable_.size() + 1), pieces_{pieces} {
    for (std::size_t row = usable_.size(); row-- > 0;)
      usable_from_[row] = usable_[row] | usable_from_[row + 1];
  }

  struct position {
    std::uint64_t taken;
    int row;
    int in_hand;
  };

  /// The move after the 64 columns.
  static constexpr int skip = largest_board;

  position root() const { return {0, 0, pieces_}; }

  auto candidates(const position& p) const {
    backtrack::mask128 moves = 0;
    if (p.in_hand <= rows_left(p))
      moves = backtrack::mask128{1} << skip | (usable(p.row) & ~p.taken);
    return backtrack::bit_indices(moves);
  }

  /// A skip must leave a row for each piece.
  bool feasible(const position& p, int move) const {
    return move != skip || p.in_hand < rows_left(p);
  }

  static void apply(position& p, int move) {
    ++p.row;
    if (move == skip) return;
    p.taken |= std::uint64_t{1} << move;
    --p.in_hand;
  }

  static bool is_solution(const position& p) { return p.in_hand == 0; }

  /// All that the future depends on. It doesn't matter which row took which column, nor whether a
  /// column is taken that no later row could use. So 21! boards come down to 2^21 keys.
  std::pair<std::uint64_t, int> key(const position& p) const {
    return {p.taken & usable_from_[static_cast<std::size_t>(p.row)],
            p.in_hand * (largest_board + 1) + p.row};
  }

  int size() const { return static_cast<int>(usable_.size()); }
  std::uint64_t usable(int row) const { return usable_[static_cast<std::size_t>(row)]; }

 private:
  int rows_left(const position& p) const { return size() - p.row; }

  std::vector<std::uint64_t> usable_;
  std::vector<std::uint64_t> usable_from_;  ///< the columns usable in a row or a later one
  int pieces_;
};

}  // namespace chessboard
