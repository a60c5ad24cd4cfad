// Estimates how many different keys there have been, by HyperLogLog.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/platform/compiler.hpp"

namespace backtrack::detail {

class distinct_keys {
 public:
  BACKTRACK_INLINE void add(std::uint64_t hash) {
    std::uint8_t& rank = ranks_[hash >> 56];
    const int zeros = count_trailing_zeros(hash | std::uint64_t{1} << 55);
    if (zeros >= rank) [[unlikely]]
      rank = static_cast<std::uint8_t>(zeros + 1);
  }

  void merge(const distinct_keys& others) {
    for (std::size_t i = 0; i < buckets; ++i) ranks_[i] = std::max(ranks_[i], others.ranks_[i]);
  }

  /// Its standard error is 7%. It is too high for fewer than about 600 keys.
  double estimate() const {
    double sum = 0;
    for (const std::uint8_t rank : ranks_) sum += 1 / static_cast<double>(std::uint64_t{1} << rank);
    return 0.72 * buckets * buckets / sum;
  }

 private:
  static constexpr std::size_t buckets = 256;

  std::array<std::uint8_t, buckets> ranks_{};
};

}  // namespace backtrack::detail
