// A big_count, for the code that only stores one, and so need not include its slow header.
#pragma once

#include <cstdint>
#include <vector>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

struct packed_integer {
  bool negative = false;
  std::vector<std::uint32_t> words{};  ///< the least significant first

  /// As a built-in integer would wrap it.
  uint128 low_bits() const {
    uint128 bits = 0;
    for (auto word = words.rbegin(); word != words.rend(); ++word) bits = bits << 32 | *word;
    return negative ? -bits : bits;
  }
};

}  // namespace backtrack::detail
