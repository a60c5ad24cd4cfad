// A big_count, for the code that only stores one, and so need not include its slow header.
#pragma once

#include <cstdint>
#include <vector>

namespace backtrack::detail {

struct packed_integer {
  bool negative = false;
  std::vector<std::uint32_t> words{};  ///< the least significant first
};

}  // namespace backtrack::detail
