// The packers for AVX2 and AVX-512. They call the builtins that g++ and clang share, since
// <immintrin.h> takes 0.6 s to compile.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/platform/instruction_set.hpp"
#include "backtrack/detail/platform/packers.hpp"

#ifdef BACKTRACK_X86_VECTORS

namespace backtrack::detail {

/// Vectors as the builtins take them.
namespace vectors {
using chars_16 [[gnu::vector_size(16)]] = char;
using shorts_8 [[gnu::vector_size(16)]] = short;
using longs_2 [[gnu::vector_size(16)]] = long long;
using chars_32 [[gnu::vector_size(32)]] = char;
using ints_8 [[gnu::vector_size(32)]] = int;
using longs_4 [[gnu::vector_size(32)]] = long long;
using floats_8 [[gnu::vector_size(32)]] = float;
using doubles_4 [[gnu::vector_size(32)]] = double;
using shorts_32 [[gnu::vector_size(64)]] = short;
using ints_16 [[gnu::vector_size(64)]] = int;
using longs_8 [[gnu::vector_size(64)]] = long long;
}  // namespace vectors

struct avx2_packer {
  static constexpr std::size_t bytes = 32;

  template <std::unsigned_integral Word>
  static constexpr std::ptrdiff_t width = bytes / sizeof(Word);

  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint8_t* lanes) {
    vectors::chars_32 values;
    std::memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_bit_cast(vectors::chars_32, values == 0);
    return ~static_cast<unsigned>(__builtin_ia32_pmovmskb256(zero));
  }
  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint16_t* lanes) {
    vectors::shorts_8 low;
    vectors::shorts_8 high;
    std::memcpy(&low, lanes, sizeof low);
    std::memcpy(&high, lanes + 8, sizeof high);
    const auto zero = __builtin_ia32_packsswb128(low == 0, high == 0);
    return static_cast<unsigned>(__builtin_ia32_pmovmskb128(zero)) ^ 0xffffU;
  }
  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint32_t* lanes) {
    vectors::ints_8 values;
    std::memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_bit_cast(vectors::floats_8, values == 0);
    return static_cast<unsigned>(__builtin_ia32_movmskps256(zero)) ^ 0xffU;
  }
  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint64_t* lanes) {
    vectors::longs_4 values;
    std::memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_bit_cast(vectors::doubles_4, values == 0);
    return static_cast<unsigned>(__builtin_ia32_movmskpd256(zero)) ^ 0xfU;
  }

  template <std::unsigned_integral Word>
  [[BACKTRACK_AVX2]] static void pack(const Word* from, unsigned keep, Word* to) {
    if constexpr (sizeof(Word) <= 2) {
      // A table for more than eight lanes would not fit the cache.
      const auto& orders = packing_orders<std::uint8_t, 8, sizeof(Word)>;
      constexpr std::size_t size = 8 * sizeof(Word);
      BACKTRACK_UNROLL(4)
      for (std::ptrdiff_t i = 0; i < width<Word>; i += 8) {
        const unsigned part = keep >> i & 0xff;
        const auto lanes =
            __builtin_ia32_pshufb128(load<size>(from + i), load<size>(&orders[part]));
        std::memcpy(to, &lanes, size);
        to += count(part);
      }
    } else {
      constexpr std::size_t parts = sizeof(Word) / 4;
      vectors::ints_8 lanes;
      vectors::ints_8 order;
      std::memcpy(&lanes, from, sizeof lanes);
      std::memcpy(&order, &packing_orders<std::uint32_t, 8 / parts, parts>[keep], sizeof order);
      lanes = __builtin_ia32_permvarsi256(lanes, order);
      std::memcpy(to, &lanes, sizeof lanes);
    }
  }

  [[BACKTRACK_AVX2]] static std::ptrdiff_t count(unsigned keep) { return __builtin_popcount(keep); }

 private:
  /// A vector that starts with `Bytes` bytes, which are 8 or 16.
  template <std::size_t Bytes>
  [[BACKTRACK_AVX2]] static vectors::chars_16 load(const void* from) {
    std::conditional_t<Bytes == 8, long long, vectors::longs_2> first;
    std::memcpy(&first, from, Bytes);
    return __builtin_bit_cast(vectors::chars_16, vectors::longs_2{first});
  }
};

/// Words of 8 and 16 bits need VBMI2. It compresses in a register and then stores: the instruction
/// that does both is slow on Zen 4.
struct avx512_packer : avx2_packer {
  static constexpr std::size_t bytes = 64;

  template <std::unsigned_integral Word>
  static constexpr std::ptrdiff_t width = std::min<std::size_t>(32, bytes / sizeof(Word));

  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint8_t* lanes) {
    vectors::chars_32 values;
    std::memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpb256_mask(values, vectors::chars_32{}, not_equal, ~0U);
  }
  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint16_t* lanes) {
    vectors::shorts_32 values;
    std::memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpw512_mask(values, vectors::shorts_32{}, not_equal, ~0U);
  }
  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint32_t* lanes) {
    vectors::ints_16 values;
    std::memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpd512_mask(values, vectors::ints_16{}, not_equal, 0xffff);
  }
  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint64_t* lanes) {
    vectors::longs_8 values;
    std::memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpq512_mask(values, vectors::longs_8{}, not_equal, 0xff);
  }

  [[BACKTRACK_AVX512_VBMI2]] static void pack(const std::uint8_t* from, unsigned keep,
                                              std::uint8_t* to) {
    vectors::chars_32 lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compressqi256_mask(lanes, lanes, keep);
    std::memcpy(to, &lanes, sizeof lanes);
  }
  [[BACKTRACK_AVX512_VBMI2]] static void pack(const std::uint16_t* from, unsigned keep,
                                              std::uint16_t* to) {
    vectors::shorts_32 lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compresshi512_mask(lanes, lanes, keep);
    std::memcpy(to, &lanes, sizeof lanes);
  }
  [[BACKTRACK_AVX512]] static void pack(const std::uint32_t* from, unsigned keep,
                                        std::uint32_t* to) {
    vectors::ints_16 lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compresssi512_mask(lanes, lanes, static_cast<std::uint16_t>(keep));
    std::memcpy(to, &lanes, sizeof lanes);
  }
  [[BACKTRACK_AVX512]] static void pack(const std::uint64_t* from, unsigned keep,
                                        std::uint64_t* to) {
    vectors::longs_8 lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compressdi512_mask(lanes, lanes, static_cast<std::uint8_t>(keep));
    std::memcpy(to, &lanes, sizeof lanes);
  }

 private:
  static constexpr int not_equal = 4;
};

}  // namespace backtrack::detail

#endif
