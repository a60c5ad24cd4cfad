// Sees one row further than the masks do.
#pragma once

#include <concepts>

namespace queens {

/// The squares of a row on which a queen would attack all of `below`, the squares still free in the
/// next row. She attacks the three beneath her, so they must all lie within that span.
///
///     . x x .      a queen on either x ends the search there
///     . o o .      below
template <std::unsigned_integral Word>
constexpr Word smothering(Word below) {
  const auto lowest = Word(below & -below);
  const auto after_one = Word(below ^ lowest);
  const auto after_two = Word(after_one & ~Word(lowest << 1));
  const auto after_three = Word(after_two & ~Word(lowest << 2));
  const auto if_none = [](Word left, Word squares) { return left == 0 ? squares : Word{0}; };
  return if_none(below, Word(~0U)) | if_none(after_one, Word(lowest >> 1)) |
         if_none(after_two, lowest) | if_none(after_three, Word(lowest << 1));
}

}  // namespace queens
