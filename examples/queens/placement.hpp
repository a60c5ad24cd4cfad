// A board as the columns of its queens, whichever model found it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace queens {

inline constexpr int largest_board = 32;

class placement {
 public:
  void add(int column) { columns_[rows_++] = static_cast<std::uint8_t>(column); }

  /// From 0, for the rows that have a queen.
  std::span<const std::uint8_t> columns() const { return {columns_.data(), rows_}; }

  /// Whether no rotation or reflection of this full board comes before it in lexicographic order.
  bool leads_its_class() const {
    for (int symmetry = 1; symmetry < 8; ++symmetry) {
      if (image(symmetry) < columns_) return false;
    }
    return true;
  }

 private:
  using line = std::array<std::uint8_t, largest_board>;

  /// The bits of `symmetry` flip the rows, flip the columns, and swap the two.
  line image(int symmetry) const {
    line moved{};
    for (std::size_t i = 0; i < rows_; ++i) {
      const std::size_t row = (symmetry & 1) != 0 ? rows_ - 1 - i : i;
      const std::size_t column = (symmetry & 2) != 0 ? rows_ - 1 - columns_[i] : columns_[i];
      const bool swap = (symmetry & 4) != 0;
      moved[swap ? column : row] = static_cast<std::uint8_t>(swap ? row : column);
    }
    return moved;
  }

  line columns_{};
  std::size_t rows_ = 0;
};

}  // namespace queens
