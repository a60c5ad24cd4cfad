// A list of signed integers of any size, packed into as few words each as the largest needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/support/compilation.hpp"

namespace backtrack::detail {

/// A number in two's complement, with its lowest word first. Its two highest bits are equal, so
/// the sum of two such numbers can't overflow.
using wide_number = std::span<const std::uint64_t>;

BACKTRACK_COMPILED big_count value_of(wide_number words);

class wide_totals {
 public:
  wide_totals(std::size_t size, std::size_t width, std::pmr::memory_resource& memory)
      : words_(size * width, &memory), width_{width} {}

  std::size_t size() const { return words_.size() / width_; }
  std::size_t width() const { return width_; }

  wide_number operator[](std::size_t i) const { return {words_.data() + i * width_, width_}; }

  /// New totals are 0.
  BACKTRACK_COMPILED void resize(std::size_t size);

  BACKTRACK_INLINE void add(std::size_t i, wide_number more) {
    if (more.size() > width_) [[unlikely]]
      widen(more.size());
    const std::size_t width = width_;
    std::uint64_t* const total = words_.data() + i * width;
    if (width == 1) {
      total[0] += more[0];
    } else {
      uint128 carry = 0;
      for (std::size_t word = 0; word < width; ++word, carry >>= 64) {
        carry += uint128{total[word]} + (word < more.size() ? more[word] : sign_of(more.back()));
        total[word] = static_cast<std::uint64_t>(carry);
      }
    }
    if (!has_spare_bit(total[width - 1])) [[unlikely]]
      widen(width + 1);
  }

  /// `factor` is less than 2^64 in size. `scratch` holds the product.
  BACKTRACK_COMPILED void add_multiple(std::size_t i, wide_number more, int128 factor,
                                       std::vector<std::uint64_t>& scratch);

 private:
  /// The word that would follow `highest`.
  static std::uint64_t sign_of(std::uint64_t highest) { return 0 - (highest >> 63); }
  static bool has_spare_bit(std::uint64_t highest) { return (highest ^ highest << 1) >> 63 == 0; }

  BACKTRACK_COMPILED void widen(std::size_t width);

  std::pmr::vector<std::uint64_t> words_;
  std::size_t width_;
};

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/layers/wide_totals.ipp"
#endif
