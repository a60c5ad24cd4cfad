// Two problems that wrap a model, to list its boards. A problem is only a type with five functions,
// so one can be built from another.
#pragma once

#include <array>
#include <backtrack/problem.hpp>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "placement.hpp"
#include "textbook.hpp"

namespace queens {

/// A mask model that also remembers where its queens are.
template <backtrack::problem Model>
struct remembering {
  Model model;

  struct board {
    backtrack::state_t<Model> masks;
    std::array<std::uint64_t, 4> history;  ///< a byte for each queen, the latest lowest
  };
  using square = backtrack::move_t<Model>;

  board root() const { return {model.root(), {}}; }
  auto candidates(const board& b) const { return model.candidates(b.masks); }
  bool feasible(const board& b, square s) const { return model.feasible(b.masks, s); }
  bool is_solution(const board& b) const { return model.is_solution(b.masks); }

  void apply(board& b, square s) const {
    model.apply(b.masks, s);
    const auto [h0, h1, h2, h3] = b.history;
    const auto column = static_cast<std::uint64_t>(std::countr_zero(s));
    b.history = {h0 << 8 | column, h1 << 8 | h0 >> 56, h2 << 8 | h1 >> 56, h3 << 8 | h2 >> 56};
  }
};

template <backtrack::problem Model>
placement queens_of(const remembering<Model>& /*model*/,
                    const typename remembering<Model>::board& b) {
  placement found;
  for (auto age = static_cast<std::size_t>(std::popcount(b.masks.columns)); age-- > 0;) {
    found.add(static_cast<std::uint8_t>(b.history[age / 8] >> age % 8 * 8));
  }
  return found;
}

inline placement queens_of(const textbook& /*model*/, const textbook::board& b) {
  placement found;
  for (const int column : b) found.add(column);
  return found;
}

/// A model with one function replaced: with `unique`, only the first board of each class under
/// rotation and reflection is a solution. The others are dead ends, since a full board has no
/// moves.
template <backtrack::problem Model>
struct filtered : Model {
  bool unique;

  bool is_solution(const backtrack::state_t<Model>& b) const {
    return Model::is_solution(b) && (!unique || queens_of(*this, b).leads_its_class());
  }
};

}  // namespace queens
