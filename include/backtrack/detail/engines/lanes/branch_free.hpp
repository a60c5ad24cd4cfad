// Choices and bit tricks in forms that compilers can vectorise.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "backtrack/detail/engines/lanes/words.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

/// A *flag* is a word with all bits set, or none: what a vector comparison gives.
template <unsigned_word Word>
BACKTRACK_INLINE Word flag_for(bool holds) {
  return holds ? static_cast<Word>(~Word{0}) : Word{0};
}

/// `first` if `flag` is set, and else `second`.
template <unsigned_word Word, plain_bytes T>
BACKTRACK_INLINE T choose(Word flag, const T& first, const T& second) {
  using form = word_form<T, Word>;
  return form::value([&](std::size_t w) {
    const Word other = form::word(second, w);
    return static_cast<Word>(other ^ ((other ^ form::word(first, w)) & flag));
  });
}

/// The index of a one-bit mask, by way of a float's exponent: vector units can convert to float,
/// but AVX2 can't count zeros.
template <unsigned_word Mask>
BACKTRACK_INLINE int index_of_bit(Mask bit) {
  if constexpr (sizeof(Mask) > 4) {
    using half = std::conditional_t<sizeof(Mask) == 8, std::uint32_t, std::uint64_t>;
    constexpr int half_bits = 8 * sizeof(half);
    const auto high = static_cast<half>(bit >> half_bits);
    return index_of_bit<half>(static_cast<half>(bit) | high) + (high != 0 ? half_bits : 0);
  } else {
    const auto number = static_cast<float>(static_cast<std::int32_t>(bit));
    return static_cast<int>(std::bit_cast<std::uint32_t>(number) >> 23 & 0xff) - 127;
  }
}

}  // namespace backtrack::detail
