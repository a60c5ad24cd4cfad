// The one step of the lanes that compilers can't vectorise: moving the chosen lanes together.
//
// The x86 forms call the builtins that g++ and clang share, since <immintrin.h> is slow to compile.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/model/integers.hpp"
#include "backtrack/detail/model/overrides.hpp"

#ifdef __x86_64__
#define BACKTRACK_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")
#define BACKTRACK_AVX512 gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx2,bmi,bmi2,popcnt")
#endif

namespace backtrack::detail {

/// The widest that this CPU has. It then has the narrower ones too.
inline instruction_set best_instruction_set() {
#ifdef __x86_64__
  __builtin_cpu_init();  // a search may run before static constructors have
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    const bool wide = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq");
    return wide ? instruction_set::avx512 : instruction_set::avx2;
  }
#endif
  return instruction_set::portable;
}

/// A packer is for vectors of `bytes`, and handles `width<Word>` lanes at once. `nonzero` gives a
/// bit for each lane that isn't 0; `pack` writes the lanes with a bit in `keep` side by side, and
/// may clobber a full width.
template <class Packer>
concept packer =
    requires(std::uint32_t* lanes) { Packer::pack(lanes, Packer::nonzero(lanes), lanes); };

struct portable_packer {
  static constexpr std::size_t bytes = 1;

  template <unsigned_word Word>
  static constexpr std::ptrdiff_t width = 1;

  template <unsigned_word Word>
  static unsigned nonzero(const Word* lanes) {
    return *lanes != 0 ? 1 : 0;
  }

  template <unsigned_word Word>
  static void pack(const Word* from, unsigned /*keep*/, Word* to) {
    *to = *from;
  }

  static std::ptrdiff_t count(unsigned keep) { return keep; }
};

#ifdef __x86_64__

/// For each choice among `Lanes` lanes, the shuffle that packs them. A lane is `Parts` elements.
template <unsigned_word Element, std::size_t Lanes, std::size_t Parts>
alignas(32) inline constexpr auto packing_orders = [] {
  std::array<std::array<Element, Lanes * Parts>, std::size_t{1} << Lanes> orders{};
  for (std::size_t keep = 0; keep < orders.size(); ++keep) {
    Element* next = orders[keep].data();
    for (std::size_t part = 0; part < Lanes * Parts; ++part) {
      if ((keep >> part / Parts & 1) != 0) *next++ = static_cast<Element>(part);
    }
  }
  return orders;
}();

/// Vectors as the builtins take them.
namespace vectors {
using chars_16 [[gnu::vector_size(16)]] = char;
using shorts_8 [[gnu::vector_size(16)]] = short;
using ints_8 [[gnu::vector_size(32)]] = int;
using longs_4 [[gnu::vector_size(32)]] = long long;
using floats_8 [[gnu::vector_size(32)]] = float;
using doubles_4 [[gnu::vector_size(32)]] = double;
using ints_16 [[gnu::vector_size(64)]] = int;
using longs_8 [[gnu::vector_size(64)]] = long long;
}  // namespace vectors

struct avx2_packer {
  static constexpr std::size_t bytes = 32;

  template <unsigned_word Word>
  static constexpr std::ptrdiff_t width = sizeof(Word) == 8 ? 4 : 8;

  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint16_t* lanes) {
    vectors::shorts_8 values;
    __builtin_memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_ia32_packsswb128(values == 0, vectors::shorts_8{});
    return static_cast<unsigned>(__builtin_ia32_pmovmskb128(zero)) ^ 0xffU;
  }
  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint32_t* lanes) {
    vectors::ints_8 values;
    __builtin_memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_bit_cast(vectors::floats_8, values == 0);
    return static_cast<unsigned>(__builtin_ia32_movmskps256(zero)) ^ 0xffU;
  }
  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint64_t* lanes) {
    vectors::longs_4 values;
    __builtin_memcpy(&values, lanes, sizeof values);
    const auto zero = __builtin_bit_cast(vectors::doubles_4, values == 0);
    return static_cast<unsigned>(__builtin_ia32_movmskpd256(zero)) ^ 0xfU;
  }

  template <unsigned_word Word>
  [[BACKTRACK_AVX2]] static void pack(const Word* from, unsigned keep, Word* to) {
    if constexpr (sizeof(Word) == 2) {
      vectors::chars_16 lanes;
      vectors::chars_16 order;
      __builtin_memcpy(&lanes, from, sizeof lanes);
      __builtin_memcpy(&order, &packing_orders<std::uint8_t, 8, sizeof(Word)>[keep], sizeof order);
      lanes = __builtin_ia32_pshufb128(lanes, order);
      __builtin_memcpy(to, &lanes, sizeof lanes);
    } else {
      constexpr std::size_t parts = sizeof(Word) / 4;
      vectors::ints_8 lanes;
      vectors::ints_8 order;
      __builtin_memcpy(&lanes, from, sizeof lanes);
      __builtin_memcpy(&order, &packing_orders<std::uint32_t, 8 / parts, parts>[keep],
                       sizeof order);
      lanes = __builtin_ia32_permvarsi256(lanes, order);
      __builtin_memcpy(to, &lanes, sizeof lanes);
    }
  }

  [[BACKTRACK_AVX2]] static std::ptrdiff_t count(unsigned keep) { return __builtin_popcount(keep); }
};

/// Compressing 16-bit lanes takes an extension that not all AVX-512 has, so they go the AVX2 way.
/// It compresses in a register and then stores: the instruction that does both is slow on Zen 4.
struct avx512_packer : avx2_packer {
  static constexpr std::size_t bytes = 64;

  template <unsigned_word Word>
  static constexpr std::ptrdiff_t width = sizeof(Word) == 4 ? 16 : 8;

  [[BACKTRACK_AVX2]] static unsigned nonzero(const std::uint16_t* lanes) {
    return avx2_packer::nonzero(lanes);
  }
  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint32_t* lanes) {
    vectors::ints_16 values;
    __builtin_memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpd512_mask(values, vectors::ints_16{}, not_equal, 0xffff);
  }
  [[BACKTRACK_AVX512]] static unsigned nonzero(const std::uint64_t* lanes) {
    vectors::longs_8 values;
    __builtin_memcpy(&values, lanes, sizeof values);
    return __builtin_ia32_cmpq512_mask(values, vectors::longs_8{}, not_equal, 0xff);
  }

  [[BACKTRACK_AVX2]] static void pack(const std::uint16_t* from, unsigned keep, std::uint16_t* to) {
    avx2_packer::pack(from, keep, to);
  }
  [[BACKTRACK_AVX512]] static void pack(const std::uint32_t* from, unsigned keep,
                                        std::uint32_t* to) {
    vectors::ints_16 lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compresssi512_mask(lanes, lanes, static_cast<std::uint16_t>(keep));
    __builtin_memcpy(to, &lanes, sizeof lanes);
  }
  [[BACKTRACK_AVX512]] static void pack(const std::uint64_t* from, unsigned keep,
                                        std::uint64_t* to) {
    vectors::longs_8 lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    lanes = __builtin_ia32_compressdi512_mask(lanes, lanes, static_cast<std::uint8_t>(keep));
    __builtin_memcpy(to, &lanes, sizeof lanes);
  }

 private:
  static constexpr int not_equal = 4;
};

#endif

}  // namespace backtrack::detail
