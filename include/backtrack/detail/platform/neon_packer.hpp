// The packer for NEON.
#pragma once

#include "backtrack/detail/platform/instruction_set.hpp"
#include "backtrack/detail/platform/packers.hpp"

#ifdef BACKTRACK_NEON_VECTORS

#include <arm_neon.h>

#include <bit>

namespace backtrack::detail {

struct neon_packer {
  static constexpr std::size_t bytes = 16;

  template <std::unsigned_integral Word>
  static constexpr std::ptrdiff_t width = sizeof(Word) == 1 ? 8 : bytes / sizeof(Word);

  // No instruction gathers a bit from each lane, so each lane keeps its own bit and they are added.

  static unsigned nonzero(const std::uint8_t* lanes) {
    const uint8x8_t values = vld1_u8(lanes);
    return vaddv_u8(vtst_u8(values, values) & uint8x8_t{1, 2, 4, 8, 16, 32, 64, 128});
  }
  static unsigned nonzero(const std::uint16_t* lanes) {
    const uint16x8_t values = vld1q_u16(lanes);
    return vaddvq_u16(vtstq_u16(values, values) & uint16x8_t{1, 2, 4, 8, 16, 32, 64, 128});
  }
  static unsigned nonzero(const std::uint32_t* lanes) {
    const uint32x4_t values = vld1q_u32(lanes);
    return vaddvq_u32(vtstq_u32(values, values) & uint32x4_t{1, 2, 4, 8});
  }
  static unsigned nonzero(const std::uint64_t* lanes) {
    const uint64x2_t values = vld1q_u64(lanes);
    return static_cast<unsigned>(vaddvq_u64(vtstq_u64(values, values) & uint64x2_t{1, 2}));
  }

  static void pack(const std::uint8_t* from, unsigned keep, std::uint8_t* to) {
    vst1_u8(to, vtbl1_u8(vld1_u8(from), vld1_u8(packing_orders<std::uint8_t, 8, 1>[keep].data())));
  }
  template <std::unsigned_integral Word>
  static void pack(const Word* from, unsigned keep, Word* to) {
    const auto& order = packing_orders<std::uint8_t, bytes / sizeof(Word), sizeof(Word)>[keep];
    const uint8x16_t lanes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(from));
    vst1q_u8(reinterpret_cast<std::uint8_t*>(to), vqtbl1q_u8(lanes, vld1q_u8(order.data())));
  }

  static std::ptrdiff_t count(unsigned keep) { return std::popcount(keep); }
};

}  // namespace backtrack::detail

#endif
