// The square frame of a sliding puzzle. Its cells count from 0, row by row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace sliding {

/// A number from 0 to 15 for each of 16 things, in one word.
struct nibbles {
  std::uint64_t bits = 0;

  unsigned operator[](unsigned i) const { return bits >> 4 * i & 15; }
  void flip(unsigned i, unsigned change) { bits ^= std::uint64_t{change} << 4 * i; }
};

/// Where the blank can go, in the order of the search.
inline constexpr std::array directions{'U', 'L', 'R', 'D'};

class frame {
 public:
  explicit frame(unsigned side) : side_{side} {
    for (unsigned cell = 0; cell < cells(); ++cell) {
      const std::array exists{cell >= side, cell % side > 0, cell % side + 1 < side,
                              cell + side < cells()};
      for (unsigned way = 0; way < 4; ++way) ways_[cell] |= exists[way] ? 1U << way : 0;
    }
  }

  unsigned side() const { return side_; }
  unsigned cells() const { return side_ * side_; }

  /// A bit for each direction that stays inside.
  unsigned ways_from(unsigned cell) const { return ways_[cell]; }
  unsigned neighbour(unsigned cell, int way) const {
    return cell + steps_[static_cast<std::size_t>(way)];
  }

 private:
  unsigned side_;
  std::array<unsigned, 4> steps_{0 - side_, 0 - 1U, 1, side_};
  std::array<unsigned, 16> ways_{};
};

/// The tile in each cell, with 0 for the blank.
using layout = std::vector<unsigned>;

}  // namespace sliding
