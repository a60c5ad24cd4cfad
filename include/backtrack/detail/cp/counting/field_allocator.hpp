// Finds room for the fields of a `frontier_problem` in the words of its state.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <optional>

#include "backtrack/detail/cp/counting/frontier_program.hpp"

namespace backtrack::cp::detail {

class field_allocator {
 public:
  static constexpr std::size_t most_words = 8;
  using bit_set = std::array<word, most_words>;

  /// The first bits that are free, which it adds to `own`.
  std::optional<bit_field> take_bits(int count, bit_set& own) {
    const word mask = (word{1} << count) - 1;
    for (std::size_t i = 0; i < most_words; ++i) {
      for (int shift = std::countr_one(used_[i]); shift + count <= 64 && shift < 64; ++shift) {
        bit_set wanted{};
        wanted[i] = mask << shift;
        if (take(wanted, own)) return bit_field{i, shift, mask};
      }
    }
    return std::nullopt;
  }

  /// The same for whole bytes. Returns the first.
  std::optional<std::size_t> take_bytes(std::size_t count, bit_set& own) {
    for (std::size_t first = 0; first + count <= sizeof(bit_set); ++first) {
      bit_set wanted{};
      std::memset(reinterpret_cast<std::byte*>(wanted.data()) + first, 0xff, count);
      if (take(wanted, own)) return first;
    }
    return std::nullopt;
  }

  void release(const bit_set& own) {
    for (std::size_t i = 0; i < most_words; ++i) used_[i] &= ~own[i];
  }

  std::size_t words = 1;  ///< that it has ever needed

 private:
  bool take(const bit_set& wanted, bit_set& own) {
    for (std::size_t i = 0; i < most_words; ++i) {
      if ((used_[i] & wanted[i]) != 0) return false;
    }
    for (std::size_t i = 0; i < most_words; ++i) {
      used_[i] |= wanted[i];
      own[i] |= wanted[i];
      if (wanted[i] != 0) words = std::max(words, i + 1);
    }
    return true;
  }

  bit_set used_{};
};

}  // namespace backtrack::cp::detail
