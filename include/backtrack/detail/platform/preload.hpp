// Lets g++ vectorise functions that read a member of the problem only under a condition.
//
// It won't move such a read out of its `if`, in case the address is bad, but it does reuse the
// value of an earlier read. So all that could be a member is read before each loop, and g++ then
// deletes the reads that nothing reuses. This makes the symmetric queens six times as fast. A local
// copy of the problem would do the same, but a state may point into the original.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

template <std::unsigned_integral Word>
BACKTRACK_INLINE void preload_word(const void* object, std::size_t index) {
  Word word;
  std::memcpy(&word, static_cast<const char*>(object) + index * sizeof word, sizeof word);
  if (__builtin_constant_p(word)) __asm__("");  // a use that vanishes before vectorisation
}

/// Reads the first and the last words of `object`. What lies between is usually a table.
template <std::unsigned_integral Word, class T>
BACKTRACK_INLINE void preload_words(const T& object) {
  constexpr std::size_t words = sizeof(Word) <= alignof(T) ? sizeof(T) / sizeof(Word) : 0;
  constexpr std::size_t read = std::is_empty_v<T> ? 0 : std::min<std::size_t>(words, 32);
  [&]<std::size_t... I>(std::index_sequence<I...>) BACKTRACK_INLINE_LAMBDA {
    (preload_word<Word>(std::addressof(object), I < read / 2 ? I : words - read + I), ...);
  }(std::make_index_sequence<read>{});
}

template <class T>
  requires std::is_class_v<T>
BACKTRACK_INLINE void preload([[maybe_unused]] const T& object) {
#if !defined(__clang__) && defined(__OPTIMIZE__)
  preload_words<std::uint8_t>(object);
  preload_words<std::uint16_t>(object);
  preload_words<std::uint32_t>(object);
  preload_words<std::uint64_t>(object);
#endif
}

}  // namespace backtrack::detail
