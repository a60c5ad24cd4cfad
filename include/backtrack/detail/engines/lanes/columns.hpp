// Many small values stored word by word, so that a loop over them can use vector instructions.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "backtrack/detail/model/integers.hpp"

namespace backtrack::detail {

template <class T>
concept plain_bytes = std::is_trivially_copyable_v<T>;

/// The word in which a state is stored. Its alignment is our best guess at the size of its fields.
template <plain_bytes State>
using lane_word =
    std::conditional_t<alignof(State) == 2, std::uint16_t,
                       std::conditional_t<alignof(State) >= 8, std::uint64_t, std::uint32_t>>;

/// The most lanes in one vector, and so the most that a load or store can overshoot by.
inline constexpr std::ptrdiff_t widest_vector = 32;

template <plain_bytes T, unsigned_word Word>
inline constexpr std::size_t words_in = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);

// Values are copied a word at a time, which lets the compiler match words with fields. Copied
// whole, a small value becomes one integer, and g++ then won't vectorise the loop.

template <unsigned_word Word, plain_bytes T>
[[gnu::always_inline]] inline Word word_of(const T& value, std::size_t w) {
  Word part = 0;
  const std::size_t first = w * sizeof(Word);
  __builtin_memcpy(&part, reinterpret_cast<const char*>(&value) + first,
                   w + 1 < words_in<T, Word> ? sizeof(Word) : sizeof(T) - first);
  return part;
}

template <unsigned_word Word, plain_bytes T>
[[gnu::always_inline]] inline void put_word(T& value, std::size_t w, Word part) {
  const std::size_t first = w * sizeof(Word);
  __builtin_memcpy(reinterpret_cast<char*>(&value) + first, &part,
                   w + 1 < words_in<T, Word> ? sizeof(Word) : sizeof(T) - first);
}

/// Column `w` holds word `w` of each of `Size` values.
template <plain_bytes T, unsigned_word Word, std::ptrdiff_t Size>
struct columns {
  using word = Word;
  static constexpr std::size_t words = words_in<T, Word>;

  [[gnu::always_inline]] T get(std::ptrdiff_t i) const {
    if constexpr (unsigned_word<T>) {
      T value = 0;
#pragma GCC unroll 8
      for (std::size_t w = 0; w < words; ++w) {
        value |= static_cast<T>(static_cast<T>(at[w][i]) << (w * 8 * sizeof(Word)));
      }
      return value;
    } else {
      storage made;
#pragma GCC unroll 32
      for (std::size_t w = 0; w < words; ++w) put_word(made.value, w, at[w][i]);
      return made.value;
    }
  }

  [[gnu::always_inline]] void set(std::ptrdiff_t i, const T& value) {
    if constexpr (unsigned_word<T>) {
#pragma GCC unroll 8
      for (std::size_t w = 0; w < words; ++w)
        at[w][i] = static_cast<Word>(value >> (w * 8 * sizeof(Word)));
    } else {
#pragma GCC unroll 32
      for (std::size_t w = 0; w < words; ++w) at[w][i] = word_of<Word>(value, w);
    }
  }

  /// Zeroes the lanes that a vector may read beyond the first `n`.
  [[gnu::always_inline]] void clear_after(std::ptrdiff_t n) {
#pragma GCC unroll 8
    for (auto& column : at) __builtin_memset(&column[n], 0, 64);
  }

  alignas(64) Word at[words][static_cast<std::size_t>(Size + widest_vector)];

 private:
  /// Room for a value, which need have no default constructor.
  union storage {
    storage() {}  // NOLINT(modernize-use-equals-default): that would construct the value
    T value;
  };
};

/// `first` if `flag` is 1 and `second` if it is 0, without a branch.
template <unsigned_word Word, plain_bytes T>
[[gnu::always_inline]] inline T choose(Word flag, const T& first, const T& second) {
  T chosen = second;
#pragma GCC unroll 32
  for (std::size_t w = 0; w < words_in<T, Word>; ++w) {
    const Word other = word_of<Word>(second, w);
    put_word(chosen, w,
             static_cast<Word>(
                 other ^ ((other ^ word_of<Word>(first, w)) & static_cast<Word>(Word{0} - flag))));
  }
  return chosen;
}

/// The index of a one-bit mask, by way of a float's exponent: vector units can convert to float,
/// but AVX2 can't count zeros.
template <unsigned_word Mask>
[[gnu::always_inline]] inline int index_of_bit(Mask bit) {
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
