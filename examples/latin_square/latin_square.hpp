// Completes a Latin square: each row and each column holds every number from 1 to the order once.
//
// It is stated as constraints, so there are no states or moves to write: a variable for each cell,
// and `all_different` for each row, column and box.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstddef>
#include <string>
#include <vector>

#include "square.hpp"

namespace latin_square {

namespace cp = backtrack::cp;

struct completion {
  cp::model model;
  std::vector<std::vector<cp::variable>> rows;

  /// With a `box_side` other than 0, the boxes of that side are all different too, as in a sudoku.
  completion(const square& given, std::size_t box_side) {
    const std::size_t order = given.size();
    std::vector<std::vector<cp::variable>> columns(order);
    std::vector<std::vector<cp::variable>> boxes(order);
    rows.resize(order);
    for (std::size_t r = 0; r < order; ++r) {
      for (std::size_t c = 0; c < order; ++c) {
        const cp::variable cell = model.variable(1, order);
        model.name(cell, "row " + std::to_string(r + 1) + ", column " + std::to_string(c + 1));
        if (given[r][c] != blank) model.require(cell == given[r][c]);
        rows[r].push_back(cell);
        columns[c].push_back(cell);
        if (box_side != 0) boxes[r - r % box_side + c / box_side].push_back(cell);
      }
    }
    for (std::size_t i = 0; i < order; ++i) {
      const std::string number = std::to_string(i + 1);
      model.require(cp::all_different(rows[i]), "no repeats in row " + number);
      model.require(cp::all_different(columns[i]), "no repeats in column " + number);
      model.require(cp::all_different(boxes[i]), "no repeats in box " + number);
    }
  }
};

}  // namespace latin_square
