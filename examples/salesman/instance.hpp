// A travelling salesman problem with time windows, as it is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace salesman {

using city = std::size_t;

/// A time in millionths, so that fractional times add up exactly.
using ticks = std::int64_t;

inline constexpr std::size_t most_cities = 256;

/// Whoever comes before it opens must wait, and nobody may come after it closes.
struct window {
  ticks opens, closes;
};

class matrix {
 public:
  explicit matrix(std::size_t size) : size_{size}, cells_(size * size) {}

  std::size_t size() const { return size_; }
  ticks& operator()(city from, city to) { return cells_[from * size_ + to]; }
  ticks operator()(city from, city to) const { return cells_[from * size_ + to]; }

 private:
  std::size_t size_;
  std::vector<ticks> cells_;
};

/// City 0 is the depot.
struct instance {
  matrix travel;
  std::vector<window> windows;

  std::size_t size() const { return windows.size(); }
};

}  // namespace salesman
