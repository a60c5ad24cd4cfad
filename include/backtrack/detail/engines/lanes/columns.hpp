// Many small values stored word by word, so that a loop over them can use vector instructions.
#pragma once

#include <array>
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

/// Column `w` holds word `w` of each of `Size` values.
template <plain_bytes T, unsigned_word Word, std::ptrdiff_t Size>
struct columns {
  using word = Word;
  static constexpr std::size_t words = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);

  [[gnu::always_inline]] T get(std::ptrdiff_t i) const {
    if constexpr (unsigned_word<T>) {
      T value = 0;
#pragma GCC unroll 8
      for (std::size_t w = 0; w < words; ++w) {
        value |= static_cast<T>(static_cast<T>(at[w][i]) << (w * 8 * sizeof(Word)));
      }
      return value;
    } else {
      std::array<Word, words> raw;
#pragma GCC unroll 32
      for (std::size_t w = 0; w < words; ++w) raw[w] = at[w][i];
      if constexpr (sizeof(T) == sizeof raw) {
        return std::bit_cast<T>(raw);
      } else {
        return std::bit_cast<padded>(raw).value;
      }
    }
  }

  [[gnu::always_inline]] void set(std::ptrdiff_t i, const T& value) {
    if constexpr (unsigned_word<T>) {
#pragma GCC unroll 8
      for (std::size_t w = 0; w < words; ++w)
        at[w][i] = static_cast<Word>(value >> (w * 8 * sizeof(Word)));
    } else {
      std::array<Word, words> raw{};
      __builtin_memcpy(raw.data(), &value, sizeof value);
#pragma GCC unroll 32
      for (std::size_t w = 0; w < words; ++w) at[w][i] = raw[w];
    }
  }

  /// Zeroes the lanes that a vector may read beyond the first `n`.
  [[gnu::always_inline]] void clear_after(std::ptrdiff_t n) {
#pragma GCC unroll 8
    for (auto& column : at) __builtin_memset(&column[n], 0, 64);
  }

  alignas(64) Word at[words][static_cast<std::size_t>(Size + widest_vector)];

 private:
  struct alignas(alignof(T) > alignof(Word) ? alignof(T) : alignof(Word)) padded {
    T value;
  };
};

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
