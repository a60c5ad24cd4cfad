// The integers of a constraint model, and sets of 64 consecutive ones as the bits of a word.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <limits>

#include "backtrack/detail/cp/kernel/compilation.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::cp::detail {

using backtrack::detail::int128;
using backtrack::detail::uint128;

using integer = std::int64_t;
using word = std::uint64_t;

/// All values lie within this of zero, so that each can be negated.
inline constexpr integer largest = std::numeric_limits<integer>::max();

/// A few values within this of zero can be added without overflow.
inline constexpr integer largest_moderate = integer{1} << 60;

constexpr integer clamped(int128 value) {
  return static_cast<integer>(std::clamp<int128>(value, -largest, largest));
}

constexpr int128 magnitude(int128 value) { return value < 0 ? -value : value; }

/// The least interval around some numbers. It starts empty.
struct hull {
  int128 min = int128{largest} * largest + 1;
  int128 max = -min;

  constexpr hull& include(int128 value) {
    min = std::min(min, value);
    max = std::max(max, value);
    return *this;
  }
  constexpr bool empty() const { return min > max; }
};

constexpr hull hull_of(std::initializer_list<int128> values) {
  hull made;
  for (const int128 value : values) made.include(value);
  return made;
}

constexpr hull hull_of_products(const hull& a, const hull& b) {
  return hull_of({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
}

// These need a bit that is set.
constexpr int lowest_bit(word bits) { return backtrack::detail::count_trailing_zeros(bits); }
constexpr int highest_bit(word bits) { return 63 - std::countl_zero(bits | 1); }

/// Unlike std::popcount, it is no function call on an x86 of unknown age.
constexpr word count_bits(word bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return ((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

/// Bits 0 to `last`, which is at most 63.
constexpr word bits_up_to(integer last) { return ~word{0} >> (63 - last); }

/// Upwards, or downwards for a negative distance, of any size.
constexpr word shifted(word bits, integer distance) {
  const word moved = distance >= 0 ? bits << (distance & 63) : bits >> (-distance & 63);
  return distance > -64 && distance < 64 ? moved : 0;
}

constexpr word reversed(word bits) {
  const auto swap = [&](int distance, word lower) {
    bits = (bits >> distance & lower) | (bits & lower) << distance;
  };
  swap(32, 0x00000000ffffffff);
  swap(16, 0x0000ffff0000ffff);
  swap(8, 0x00ff00ff00ff00ff);
  swap(4, 0x0f0f0f0f0f0f0f0f);
  swap(2, 0x3333333333333333);
  swap(1, 0x5555555555555555);
  return bits;
}

}  // namespace backtrack::cp::detail
