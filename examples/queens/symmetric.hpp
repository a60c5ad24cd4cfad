// N-queens with the masks, searching about one board in eight.
//
// A solution has a queen on each of its four edges. Turn and flip the board until the one that is
// nearest a corner is at the top left, say in column d. Call d to n-1-d the *inner* lines. The
// other three edge queens then stand on inner lines, and we search only such boards:
//
//     . . Q . . . . .      d = 2
//     x . . . . . . x      x is barred
//     . . . . . . . t
//     . . . . . . . .
//     . . . . . . . .
//     t . . . . . . .      a queen on t is as near a corner as the top one: a tie
//     x . . . . . . x
//     x x . . . t x x
//
// Each stands for eight boards, or for fewer where ties make several of the eight turn up. A state
// is the masks, the row, the inner lines and the ties. A move is a square of the row.
#pragma once

#include <backtrack/bits.hpp>
#include <concepts>

#include "look_ahead.hpp"
#include "masks.hpp"

namespace queens {

/// `Word` needs `n` bits. The narrower it is, the more boards fit in a vector register.
template <std::unsigned_integral Word>
class symmetric {
 public:
  explicit symmetric(int n)
      : all_{Word(whole_row(n))},
        last_{Word(all_ ^ all_ >> 1)},
        top_left_{Word(whole_row(n / 2) | 1)} {}

  struct board {
    Word columns, rising, falling;
    Word row;    ///< the next one, as a bit
    Word inner;  ///< a bit for each inner line; its upper end is right from row d on
    Word ties;   ///< `side_tie` for each on a side, and `bottom_tie`
  };

  board root() const { return {0, 0, 0, 1, all_, 0}; }

  auto candidates(const board& b) const {
    auto free = Word(all_ & ~(b.columns | b.rising | b.falling));
    const auto empty_sides = Word(sides() & ~b.columns);
    if (b.row == 1) free &= top_left_;
    if (Word(b.row & b.inner) == 0) free &= Word(~sides());
    if (b.row > Word(b.inner >> 1) && empty_sides != 0) free &= empty_sides;  // their last chance
    const auto below = Word(all_ & ~(b.columns | Word(b.rising << 1) | b.falling >> 1));
    free &= b.row == last_ ? b.inner : Word(~smothering(below));
    return backtrack::bits(free);
  }

  static bool feasible(const board& /*b*/, Word /*square*/) { return true; }

  void apply(board& b, Word square) const {
    if (b.row == 1) b.inner &= Word(-square);
    const auto ends = Word(b.inner & ~(b.inner << 1 & b.inner >> 1));
    if (Word(square & sides()) != 0 && Word(b.row & ends) != 0) b.ties += side_tie;
    if (b.row == last_ && Word(square & ends) != 0) b.ties += bottom_tie;
    b.columns |= square;
    b.rising = Word((b.rising | square) << 1);
    b.falling = Word((b.falling | square) >> 1);
    b.row = Word(b.row << 1);
    // Each of the d rows above the inner ones takes a line off the far end.
    if (Word(Word(b.row - 1) & b.inner) == 0) b.inner &= Word(b.inner >> 1);
  }

  bool is_solution(const board& b) const { return b.columns == all_; }

  /// How many solutions this one stands for. With t queens nearest a corner, t of the eight images
  /// turn up, and they share the 8. Three share it as 2 + 3 + 3, to keep every partial count whole.
  int weight(const board& b) const {
    if (all_ <= 1) return 1;  // the empty board and the single square
    if (b.ties >= 2 * side_tie) return 2;
    if (b.ties == side_tie + bottom_tie) return 3;
    return b.ties == 0 ? 8 : 4;
  }

 private:
  static constexpr Word bottom_tie = 1;
  static constexpr Word side_tie = 2;

  Word sides() const { return last_ | 1; }

  Word all_;
  Word last_;
  Word top_left_;
};

}  // namespace queens
