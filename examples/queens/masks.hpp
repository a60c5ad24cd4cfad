// N-queens in three bit masks, with a bit for each column.
//
// A state is the squares of the next row that are attacked: along a column, or along one of the two
// diagonals. A move is a free square of that row. After a queen in the second column of four:
//
//     . Q . .      columns  . x . .
//     x x x .      rising   . . x .      only the last square is free
//                  falling  x . . .
//
// A small plain state with `bits` as candidates is what the SIMD engine needs.
#pragma once

#include <backtrack/bits.hpp>
#include <cstdint>

namespace queens {

/// The lowest `n` bits, for `n` up to 32.
constexpr std::uint32_t whole_row(int n) { return static_cast<std::uint32_t>((1ULL << n) - 1); }

class masks {
 public:
  explicit masks(int n) : all_{whole_row(n)} {}

  struct attacks {
    std::uint32_t columns, rising, falling;
  };

  static attacks root() { return {}; }

  auto candidates(const attacks& on) const {
    return backtrack::bits(all_ & ~(on.columns | on.rising | on.falling));
  }

  /// Only free squares were offered.
  static bool feasible(const attacks& /*on*/, std::uint32_t /*square*/) { return true; }

  static void apply(attacks& on, std::uint32_t square) {
    on = {on.columns | square, (on.rising | square) << 1, (on.falling | square) >> 1};
  }

  bool is_solution(const attacks& on) const { return on.columns == all_; }

 private:
  std::uint32_t all_;
};

}  // namespace queens
