// A set in a store's cells that only shrinks, and skips the words that have become empty.
#pragma once

#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>

#include "backtrack/detail/cp/kernel/store.hpp"

namespace backtrack::cp::detail {

class sparse_bit_set {
 public:
  /// It starts with the numbers below `size`.
  sparse_bit_set(store& s, std::size_t size)
      : words_{(size + 63) / 64},
        bits_{s.add_full_set(size)},
        used_{s.add_cells(1, words_)},
        order_{s.add_cells(words_, 0)} {
    std::iota(s.hints(order_), s.hints(order_) + words_, word{0});
  }

  std::size_t words() const { return words_; }
  bool empty(const store& s) const { return s.cell(used_) == 0; }

  /// Intersects each word that isn't empty with `mask(its index)`.
  template <std::invocable<std::size_t> Mask>
  void intersect(store& s, Mask mask) const {
    word* const order = s.hints(order_);
    word used = s.cell(used_);
    for (word i = used; i-- > 0;) {
      const word kept = s.cell(bits_ + order[i]) & mask(order[i]);
      s.set_cell(bits_ + order[i], kept);
      used -= kept == 0 ? 1 : 0;
      std::swap(order[i], order[kept == 0 ? used : i]);
    }
    s.set_cell(used_, used);
  }

  /// The indices of the words that aren't empty.
  std::span<const word> used_words(store& s) const { return {s.hints(order_), s.cell(used_)}; }
  word word_at(const store& s, word index) const { return s.cell(bits_ + index); }

  /// Whether it meets `other`. It tries the word `residue` first, and leaves there where they met.
  bool meets(store& s, const word* other, word& residue) const {
    if ((s.cell(bits_ + residue) & other[residue]) != 0) return true;
    const word* const order = s.hints(order_);
    for (word i = s.cell(used_); i-- > 0;) {
      if ((s.cell(bits_ + order[i]) & other[order[i]]) != 0) {
        residue = order[i];
        return true;
      }
    }
    return false;
  }

 private:
  std::size_t words_;
  std::size_t bits_;
  std::size_t used_;   ///< a cell: how many words are not empty
  std::size_t order_;  ///< hints: the indices of the words, with those first
};

}  // namespace backtrack::cp::detail
