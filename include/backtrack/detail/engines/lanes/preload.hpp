// Lets g++ vectorise functions that read a member of the problem only under a condition.
//
// It won't move such a read out of its `if`, in case the address is bad, but it does reuse the
// value of an earlier read. So all that could be a member is read before each loop, and g++ then
// deletes the reads that nothing reuses. This makes the symmetric queens six times as fast. A local
// copy of the problem would do the same, but a state may point into the original.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "backtrack/detail/model/integers.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__)

template <unsigned_word Word, problem P>
[[gnu::always_inline]] inline void preload_word(const P& p, std::size_t index) {
  Word word;
  std::memcpy(&word, reinterpret_cast<const char*>(std::addressof(p)) + index * sizeof word,
              sizeof word);
  if (__builtin_constant_p(word)) __asm__("");  // a use that vanishes before vectorisation
}

/// Reads the first and the last words of `p`. What lies between is usually a table.
template <unsigned_word Word, problem P>
[[gnu::always_inline]] inline void preload_words(const P& p) {
  constexpr std::size_t words = sizeof(Word) <= alignof(P) ? sizeof(P) / sizeof(Word) : 0;
  constexpr std::size_t read = std::is_empty_v<P> ? 0 : std::min<std::size_t>(words, 32);
  [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
    (preload_word<Word>(p, I < read / 2 ? I : words - read + I), ...);
  }(std::make_index_sequence<read>{});
}

template <problem P>
[[gnu::always_inline]] inline void preload(const P& p) {
  preload_words<std::uint8_t>(p);
  preload_words<std::uint16_t>(p);
  preload_words<std::uint32_t>(p);
  preload_words<std::uint64_t>(p);
}

#else

template <problem P>
void preload(const P& /*p*/) {}

#endif

}  // namespace backtrack::detail
