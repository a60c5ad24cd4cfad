// The same problem with its moves remembered, so that a board can be drawn.
#pragma once

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "chessboard.hpp"

namespace chessboard {

struct drawn_rooks {
  const rooks& model;

  struct board {
    rooks::position position;
    std::vector<int> moves;
  };

  board root() const { return {model.root(), {}}; }
  auto candidates(const board& b) const { return model.candidates(b.position); }
  bool feasible(const board& b, int move) const { return model.feasible(b.position, move); }
  static bool is_solution(const board& b) { return rooks::is_solution(b.position); }
  auto key(const board& b) const { return model.key(b.position); }

  static void apply(board& b, int move) {
    rooks::apply(b.position, move);
    b.moves.push_back(move);
  }

  static std::string move_label(const board& b, int move) {
    const std::string row = "row " + std::to_string(b.position.row + 1);
    return move == rooks::skip ? "skip " + row : row + ", column " + std::to_string(move + 1);
  }

  static std::string why_rejected(const board& /*b*/, int /*skip*/) {
    return "Too few rows would be left for the pieces in hand.";
  }

  /// The board as it was read, with `R` for a piece, and an empty line.
  void draw(std::ostream& out, const board& b) const {
    for (int row = 0; row < model.size(); ++row) {
      const int piece = row < b.position.row ? b.moves[static_cast<std::size_t>(row)] : rooks::skip;
      for (int column = 0; column < model.size(); ++column) {
        out << (column == piece ? 'R' : (model.usable(row) >> column & 1) != 0 ? '#' : '.');
      }
      out << '\n';
    }
    out << '\n';
  }
};

}  // namespace chessboard
