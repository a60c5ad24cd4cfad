// What the library uses of g++ and clang beyond standard C++.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/platform/language.hpp"

#define BACKTRACK_PRAGMA(text) _Pragma(#text)

#define BACKTRACK_INLINE [[gnu::always_inline]] inline
#define BACKTRACK_INLINE_LAMBDA __attribute__((always_inline))
#define BACKTRACK_NOINLINE [[gnu::noinline]]
#define BACKTRACK_FLATTEN [[gnu::flatten]]  // inlines the calls within the function

// Unrolls short loops, also those of inlined calls. clang does so at -O2, but g++ only at -O3.
#if defined(__clang__) || defined(__NVCC__) || !defined(__OPTIMIZE__)
#define BACKTRACK_PEEL_LOOPS
#else
#define BACKTRACK_PEEL_LOOPS [[gnu::optimize("peel-loops")]]
#endif

#ifdef __NVCC__
#define BACKTRACK_UNROLL(times)
#else
#define BACKTRACK_UNROLL(times) BACKTRACK_PRAGMA(GCC unroll times)
#endif

// These change the layout of standard containers, so code that has them can't share any with a
// library that was compiled without.
#if defined(_GLIBCXX_DEBUG) || (defined(_GLIBCXX_USE_CXX11_ABI) && !_GLIBCXX_USE_CXX11_ABI)
#define BACKTRACK_UNUSUAL_CONTAINERS
#endif

#define BACKTRACK_BEGIN_IGNORING(warning) \
  BACKTRACK_PRAGMA(GCC diagnostic push) BACKTRACK_PRAGMA(GCC diagnostic ignored warning)
#define BACKTRACK_END_IGNORING BACKTRACK_PRAGMA(GCC diagnostic pop)

namespace backtrack::detail {

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

/// A vectorised loop takes as many values as fill a vector: of its narrowest values with g++, but
/// of its widest with clang.
#ifdef __clang__
inline constexpr bool narrowest_values_fill_vectors = false;
#else
inline constexpr bool narrowest_values_fill_vectors = true;
#endif

/// Unlike std::countr_zero, it spends nothing on 0, which it doesn't take.
constexpr int count_trailing_zeros(std::uint64_t word) { return __builtin_ctzll(word); }

BACKTRACK_INLINE void prefetch_address(const void* address) { __builtin_prefetch(address); }

/// Takes the line from another core's cache. On x86 the built-in does so only with `-march`.
BACKTRACK_INLINE void prefetch_for_writing(const void* address) {
#if defined(__x86_64__) && !defined(__NVCC__)
  __asm__ volatile("prefetchw %0" : : "m"(*static_cast<const char*>(address)));
#else
  __builtin_prefetch(address, 1);
#endif
}

BACKTRACK_INLINE void prefetch_bytes(const void* first, std::size_t size) {
  const char* const bytes = static_cast<const char*>(first);
  for (std::size_t i = 0; i < size; i += 64) prefetch_address(bytes + i);
  if (size > 0) prefetch_address(bytes + size - 1);
}

/// After a relaxed `load`, g++ reads everything else again too. After this one it doesn't.
BACKTRACK_INLINE std::int64_t load_relaxed(const std::atomic<std::int64_t>& from) {
#if defined(__x86_64__) && !defined(__clang__) && !defined(__NVCC__)
  std::int64_t value = 0;
  __asm__ volatile("mov{q} {%1, %0|%0, %1}" : "=r"(value) : "m"(from));
  return value;
#else
  return from.load(std::memory_order_relaxed);
#endif
}

/// Whether the optimiser has proved `condition` here.
BACKTRACK_INLINE bool is_known_to_hold([[maybe_unused]] bool condition) {
#ifdef __NVCC__
  return false;
#else
  return __builtin_constant_p(condition) && condition;
#endif
}

/// The same value, of which the optimiser knows nothing.
template <std::unsigned_integral Word>
BACKTRACK_INLINE Word disguised(Word value) {
  __asm__("" : "+r"(value));
  return value;
}

[[noreturn]] inline void unreachable() { __builtin_unreachable(); }

}  // namespace backtrack::detail
