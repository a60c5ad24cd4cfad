#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/layers/wide_totals.hpp"

namespace backtrack::detail {

BACKTRACK_COMPILED big_count value_of(wide_number words) {
  big_count value;
  import_bits(value, words.data(), words.data() + words.size(), 64, false);
  if (words.back() >> 63 != 0) value -= big_count{1} << (64 * words.size());
  return value;
}

BACKTRACK_COMPILED void wide_totals::resize(std::size_t size) { words_.resize(size * width_); }

BACKTRACK_COMPILED void wide_totals::add_multiple(std::size_t i, wide_number more, int128 factor,
                                                  std::vector<std::uint64_t>& scratch) {
  // With a negative factor, -x is ~x + 1.
  const std::uint64_t flip = factor < 0 ? ~std::uint64_t{0} : 0;
  const auto size = static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
  std::size_t width = more.size() + 1;
  if (scratch.size() < width) scratch.resize(width);
  uint128 carry = size & flip;
  for (std::size_t word = 0; word < width; ++word, carry >>= 64) {
    carry += uint128{(word < more.size() ? more[word] : sign_of(more.back())) ^ flip} * size;
    scratch[word] = static_cast<std::uint64_t>(carry);
  }
  if (scratch[width - 1] == sign_of(scratch[width - 2]) && has_spare_bit(scratch[width - 2]))
    --width;
  add(i, {scratch.data(), width});
}

BACKTRACK_COMPILED void wide_totals::widen(std::size_t width) {
  std::pmr::vector<std::uint64_t> wider(size() * width, words_.get_allocator());
  for (std::size_t i = 0, count = size(); i < count; ++i) {
    const wide_number old = (*this)[i];
    for (std::size_t word = 0; word < width; ++word)
      wider[i * width + word] = word < old.size() ? old[word] : sign_of(old.back());
  }
  words_.swap(wider);
  width_ = width;
}

}  // namespace backtrack::detail
