// Integer types up to 128 bits, which the standard traits leave out in strict mode.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

template <class T>
concept unsigned_word =
    (std::unsigned_integral<T> && !std::same_as<T, bool>) || std::same_as<T, uint128>;

template <class T>
concept machine_integer = std::integral<T> || std::same_as<T, int128> || std::same_as<T, uint128>;

/// Stands for "no limit" in a count.
inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

/// An end, or a number of candidates, that isn't known.
inline constexpr std::size_t open_end = std::numeric_limits<std::size_t>::max();

constexpr std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return b > unlimited - a ? unlimited : a + b;
}

/// Spreads every bit of `value` over the whole word. Fingerprints and shards depend on the result.
constexpr std::uint64_t mix64(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

}  // namespace backtrack::detail
