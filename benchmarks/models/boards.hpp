// Inputs for the examples' models.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "exact_cover/instance.hpp"

namespace models {

/// A chessboard on which each cell is usable with the given chance.
inline std::vector<std::uint64_t> random_board(int n, unsigned percent) {
  std::mt19937 random{1321};
  std::vector<std::uint64_t> rows(static_cast<std::size_t>(n));
  for (std::uint64_t& row : rows) {
    for (int column = 0; column < n; ++column)
      row |= std::uint64_t{random() % 100 < percent} << column;
  }
  return rows;
}

/// A chessboard with every third diagonal barred. Its tree is so regular that a processor predicts
/// nearly every branch of a recursion.
inline std::vector<std::uint64_t> striped_board(int n) {
  std::vector<std::uint64_t> rows(static_cast<std::size_t>(n));
  for (int row = 0; std::uint64_t& cells : rows) cells = 0x5b6db6dbU >> row++ % 3 & ((1U << n) - 1);
  return rows;
}

using shape = std::vector<std::pair<int, int>>;

/// All turns and flips of a polyomino, given as the row and column of each square.
inline std::set<shape> orientations(std::string_view digits) {
  std::set<shape> all;
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    shape cells(digits.size() / 3 + 1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const int row = (digits[3 * i] - '0') * ((symmetry & 1) != 0 ? -1 : 1);
      const int column = (digits[3 * i + 1] - '0') * ((symmetry & 2) != 0 ? -1 : 1);
      cells[i] = (symmetry & 4) != 0 ? std::pair{column, row} : std::pair{row, column};
    }
    std::ranges::sort(cells);
    const auto [top, left] = cells.front();
    for (auto& [row, column] : cells) {
      row -= top;
      column -= left;
    }
    all.insert(cells);
  }
  return all;
}

/// Each place of each piece in a box. The cells are the first items. If each piece is used `once`,
/// it is an item too.
inline exact_cover::instance placements(const std::vector<std::string_view>& pieces, int height,
                                        int width, bool once) {
  const auto area = static_cast<exact_cover::index>(height * width);
  const auto items = area + static_cast<exact_cover::index>(once ? pieces.size() : 0);
  exact_cover::instance box{items, items, {}};
  for (exact_cover::index piece = 0; piece < pieces.size(); ++piece) {
    for (const shape& cells : orientations(pieces[piece])) {
      for (int anchor = 0; anchor < height * width; ++anchor) {
        exact_cover::option placed;
        if (once) placed.uses.push_back({area + piece, 0});
        for (const auto& [down, across] : cells) {
          const int row = anchor / width + down;
          const int column = anchor % width + across;
          if (row < height && column >= 0 && column < width)
            placed.uses.push_back({static_cast<exact_cover::index>(row * width + column), 0});
        }
        if (placed.uses.size() == cells.size() + (once ? 1 : 0)) box.options.push_back(placed);
      }
    }
  }
  return box;
}

inline exact_cover::instance pentominoes(int height = 6) {
  return placements({"00 01 02 03 04", "00 01 10 11 20", "00 01 02 03 13", "01 02 10 11 21",
                     "00 01 02 12 13", "00 01 02 11 21", "00 02 10 11 12", "00 10 20 21 22",
                     "00 10 11 21 22", "01 10 11 12 21", "00 01 02 03 11", "00 01 11 21 22"},
                    height, 60 / height, true);
}

inline exact_cover::instance tetrominoes(int side) {
  return placements({"00 01 02 03", "00 01 10 11", "00 01 02 12", "00 01 02 11", "00 01 11 12"},
                    side, side, false);
}

}  // namespace models
