// A count of any size for each of a run of depths.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

class depth_counts {
 public:
  void add_one(std::size_t depth) {
    cover(depth, depth + 1);
    if (++low_[depth - first_] == 0) add_high(depth - first_, 1);
    total_ = saturating_add(total_, 1);
  }

  /// Adds the counts of `other`, each `deeper` depths further down.
  void add(const depth_counts& other, std::size_t deeper) {
    if (other.total_ == 0) return;
    const std::size_t start = other.first_ + deeper;
    cover(start, start + other.low_.size());
    total_ = saturating_add(total_, other.total_);
    std::uint64_t* const low = &low_[start - first_];
    const std::uint64_t* const more = other.low_.data();
    for (std::size_t i = 0, size = other.low_.size(); i < size; ++i) low[i] += more[i];
    if (total_ != unlimited) return;  // then none has overflowed
    for (std::size_t i = 0; i < other.low_.size(); ++i)
      add_high(start - first_ + i, other.high(i) + (low[i] < more[i] ? 1 : 0));
  }

  /// The counts below a child, whose depths are from the child, are one deeper from its parent.
  void operator+=(const depth_counts& below_child) { add(below_child, 1); }

  /// All depths from `first` to before `end` may have a count, and no other.
  std::size_t first() const { return first_; }
  std::size_t end() const { return first_ + low_.size(); }
  big_count at(std::size_t depth) const {
    return (high(depth - first_) << 64) + low_[depth - first_];
  }

  /// Of all depths.
  std::uint64_t saturated() const { return total_; }

  std::size_t heap_bytes() const {
    std::size_t bytes =
        low_.capacity() * sizeof(std::uint64_t) + high_.capacity() * sizeof(big_count);
    for (const big_count& part : high_) bytes += part.backend().size() * sizeof(std::uint64_t);
    return bytes;
  }

 private:
  void cover(std::size_t start, std::size_t stop) {
    if (low_.empty()) first_ = start;
    if (start < first_) {
      low_.insert(low_.begin(), first_ - start, 0);
      if (!high_.empty()) high_.insert(high_.begin(), first_ - start, 0);
      first_ = start;
    }
    if (stop > end()) low_.resize(stop - first_);
  }

  big_count high(std::size_t i) const { return i < high_.size() ? high_[i] : 0; }
  void add_high(std::size_t i, const big_count& more) {
    high_.resize(std::max(high_.size(), i + 1));
    high_[i] += more;
  }

  std::size_t first_ = 0;
  std::uint64_t total_ = 0;
  std::vector<std::uint64_t> low_;
  std::vector<big_count> high_;  ///< how many times 2^64 is to be added; usually empty
};

}  // namespace backtrack::detail
