// A counter for each of 128 items, all of which are raised at once.
//
// The counters are *bit-sliced*: word `d` holds binary digit `d` of every counter. Adding a mask is
// then long addition, done on all the columns together.
#pragma once

#include <array>
#include <backtrack/bits.hpp>
#include <bit>
#include <cstddef>
#include <utility>

namespace exact_cover {

using mask = backtrack::mask128;

class item_counts {
 public:
  /// Takes four masks at a time, so that only one carry goes on to the higher digits.
  void add(mask a, mask b, mask c, mask d) {
    if (std::has_single_bit(++additions_)) higher_[digits_++] = 0;
    const mask first_carry = add_to(ones_, a, b);
    mask carry = add_to(twos_, first_carry, add_to(ones_, c, d));
    for (std::size_t i = 0; i < digits_; ++i)
      carry &= std::exchange(higher_[i], higher_[i] ^ carry);
  }

  /// Those of `items` whose count is the least.
  mask least_among(mask items) const {
    const auto prefer_zero = [&](mask digit) { items &= (items & ~digit) != 0 ? ~digit : items; };
    for (std::size_t d = digits_; d-- > 0;) prefer_zero(higher_[d]);
    prefer_zero(twos_);
    prefer_zero(ones_);
    return items;
  }

 private:
  /// A full adder. Returns the carry.
  static mask add_to(mask& digit, mask a, mask b) {
    const mask carry = (a & b) | (digit & (a ^ b));
    digit ^= a ^ b;
    return carry;
  }

  mask ones_ = 0;
  mask twos_ = 0;
  std::size_t additions_ = 0;
  std::size_t digits_ = 0;
  std::array<mask, 64> higher_;  ///< only the first `digits_` are set
};

}  // namespace exact_cover
