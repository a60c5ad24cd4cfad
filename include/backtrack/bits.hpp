// Candidates given as the set bits of a mask. These two ranges open the way to the SIMD engine.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include "backtrack/detail/support/integers.hpp"

namespace backtrack {
namespace detail {

template <machine_integer Word>
constexpr Word lowest_bit(Word mask) {
  return static_cast<Word>(mask & static_cast<Word>(Word{0} - mask));
}

template <machine_integer Word>
constexpr int lowest_index(Word mask) {
  const auto low = static_cast<std::uint64_t>(mask);
  if constexpr (sizeof(Word) > sizeof low) {
    if (low == 0) return 64 + std::countr_zero(static_cast<std::uint64_t>(mask >> 64));
  }
  return count_trailing_zeros(low);
}

/// What `bits` and `bit_indices` share: they differ only in what an element is.
template <machine_integer Word, bool Indices>
class bit_range {
  static_assert(unsigned_word<Word>,
                "backtrack: the mask given to bits or bit_indices must be unsigned, as in "
                "bits(std::uint32_t{mask}).");

 public:
  using word = Word;
  static constexpr bool yields_indices = Indices;

  class iterator {
   public:
    using value_type = std::conditional_t<Indices, int, Word>;
    using difference_type = std::ptrdiff_t;
    using reference = value_type;
    using iterator_category = std::forward_iterator_tag;

    constexpr iterator() = default;
    constexpr explicit iterator(Word rest) : rest_{rest} {}

    constexpr value_type operator*() const {
      if constexpr (Indices) {
        return lowest_index(rest_);
      } else {
        return lowest_bit(rest_);
      }
    }
    constexpr iterator& operator++() {
      rest_ = static_cast<Word>(rest_ & (rest_ - 1U));
      return *this;
    }
    constexpr iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const iterator&) const = default;

   private:
    Word rest_ = 0;
  };

  constexpr bit_range() = default;
  constexpr explicit bit_range(Word mask) : mask_{mask} {}

  constexpr Word mask() const { return mask_; }
  constexpr iterator begin() const { return iterator{mask_}; }
  constexpr iterator end() const { return {}; }
  constexpr bool empty() const { return mask_ == 0; }
  constexpr std::size_t size() const {
    int count = std::popcount(static_cast<std::uint64_t>(mask_));
    if constexpr (sizeof(Word) > 8) count += std::popcount(static_cast<std::uint64_t>(mask_ >> 64));
    return static_cast<std::size_t>(count);
  }

 private:
  Word mask_ = 0;
};

}  // namespace detail

/// A mask of 128 bits, for which standard C++ has no type.
using mask128 = detail::uint128;

/// Each set bit of a mask as a one-bit mask, lowest first: `bits(0b1010U)` yields 2 and 8.
template <detail::machine_integer Word>
struct bits : detail::bit_range<Word, false> {
  constexpr bits() = default;
  constexpr explicit bits(Word set) : detail::bit_range<Word, false>{set} {}
};

/// The index of each set bit of a mask, lowest first: `bit_indices(0b1010U)` yields 1 and 3.
template <detail::machine_integer Word>
struct bit_indices : detail::bit_range<Word, true> {
  constexpr bit_indices() = default;
  constexpr explicit bit_indices(Word set) : detail::bit_range<Word, true>{set} {}
};

namespace detail {

template <class Range>
concept mask_range = std::same_as<Range, bits<typename Range::word>> ||
                     std::same_as<Range, bit_indices<typename Range::word>>;

}  // namespace detail
}  // namespace backtrack
