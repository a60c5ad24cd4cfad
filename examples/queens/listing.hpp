// Two problems that wrap a model, to list its boards. A problem is only a type with five functions,
// so one can be built from another.
#pragma once

#include <backtrack/problem.hpp>
#include <bit>
#include <cstdint>
#include <string>

#include "placement.hpp"
#include "textbook.hpp"

namespace queens {

/// A mask model that also remembers where its queens are. The number of a column has five binary
/// digits, and each digit has a word of its own, with a bit for each queen. That keeps the state
/// small and the arithmetic plain, so the SIMD engine can list these boards too.
template <backtrack::problem Model>
struct remembering {
  explicit remembering(const Model& forgetful) : model{forgetful} {}

  Model model;

  struct board {
    backtrack::state_t<Model> masks;
    std::uint32_t ones, twos, fours, eights, sixteens;  ///< the latest queen is the lowest bit
  };
  using square = backtrack::move_t<Model>;

  board root() const { return {model.root(), 0, 0, 0, 0, 0}; }
  auto candidates(const board& b) const { return model.candidates(b.masks); }
  bool feasible(const board& b, square s) const { return model.feasible(b.masks, s); }
  bool is_solution(const board& b) const { return model.is_solution(b.masks); }

  void apply(board& b, square s) const {
    model.apply(b.masks, s);
    const auto note = [s](std::uint32_t& digits, std::uint32_t columns_with_digit) {
      digits = digits << 1 | ((s & columns_with_digit) != 0 ? 1 : 0);
    };
    note(b.ones, 0xaaaaaaaa);
    note(b.twos, 0xcccccccc);
    note(b.fours, 0xf0f0f0f0);
    note(b.eights, 0xff00ff00);
    note(b.sixteens, 0xffff0000);
  }

  static std::string move_label(const board& /*b*/, square s) {
    return textbook::move_label({}, std::countr_zero(s));
  }
};

template <backtrack::problem Model>
placement queens_of(const remembering<Model>& /*model*/,
                    const typename remembering<Model>::board& b) {
  placement found;
  for (int age = std::popcount(b.masks.columns); age-- > 0;) {
    const auto digit = [age](std::uint32_t digits) { return static_cast<int>(digits >> age & 1); };
    found.add(digit(b.ones) + 2 * digit(b.twos) + 4 * digit(b.fours) + 8 * digit(b.eights) +
              16 * digit(b.sixteens));
  }
  return found;
}

inline placement queens_of(const textbook& /*model*/, const textbook::board& b) {
  placement found;
  for (const int column : b) found.add(column);
  return found;
}

/// A model with one function replaced: with `unique`, only the first board of each class under
/// rotation and reflection is a solution. The others are dead ends: a full board has no moves.
template <backtrack::problem Model>
struct filtered : Model {
  filtered(const Model& all, bool only_unique) : Model{all}, unique{only_unique} {}

  bool unique;

  bool is_solution(const backtrack::state_t<Model>& b) const {
    return Model::is_solution(b) && (!unique || queens_of(*this, b).leads_its_class());
  }
};

}  // namespace queens
