// Sees one row further than the masks do.
#pragma once

#include <concepts>

namespace queens {

/// The squares of a row on which a queen would attack all of `below`, the squares still free in the
/// next row. She attacks the three beneath her, so they must all lie within that span. Then she
/// must attack the lowest, and have none of them two or three columns further up.
///
///     . x x .      a queen on either x ends the search there
///     . o o .      below
template <std::unsigned_integral Word>
constexpr Word smothering(Word below) {
  const auto lowest = Word(below & -below);
  const auto attack_it = Word(lowest >> 1 | lowest | lowest << 1);
  const auto miss_another = Word(below >> 2 | below >> 3);
  const bool is_within_span = Word(below >> 3) < lowest;
  const Word squares = is_within_span ? Word(attack_it & ~miss_another) : Word{0};
  return below == 0 ? Word(~Word{0}) : squares;
}

}  // namespace queens
