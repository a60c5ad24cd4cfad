// Two permutations, each the inverse of the other.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/all_different/value_elimination.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// a[i] loses j when b[j] loses i. It remembers the values of each item, to see which have gone.
/// For long lists that would take too much room, so there it looks only at fixed items.
class inverse_propagator final : public propagator {
 public:
  /// The items are the two lists.
  inverse_propagator(store& s, views items)
      : items_{std::move(items)},
        length_{items_.size() / 2},
        words_{length_ <= store::most_listed ? (length_ + 63) / 64 : 0},
        known_{s.add_cells(0, 0)} {
    for (std::size_t i = 0; i < items_.size() && words_ > 0; ++i) s.add_full_set(length_);
    subscribe(s, items_, event::any);
    extra_effort = 2 * items_.size() * (1 + words_);
  }

  bool propagate(store& s) const override {
    for (std::size_t place = 0; place < items_.size(); ++place) {
      const view& x = items_[place];
      const bool is_first = place < length_;
      const view* const others = items_.data() + (is_first ? length_ : 0);
      const auto own = static_cast<integer>(is_first ? place : place - length_);
      if (!x.keep_between(s, 0, static_cast<integer>(length_) - 1)) return false;
      if (x.is_fixed(s) && !others[x.min(s)].fix(s, own)) return false;
      for (std::size_t i = 0; i < words_; ++i) {
        const std::size_t cell = known_ + place * words_ + i;
        const auto from = static_cast<integer>(64 * i);
        word gone = s.cell(cell) & ~x.values(s, from);
        if (gone != 0) s.set_cell(cell, s.cell(cell) ^ gone);
        for (; gone != 0; gone &= gone - 1) {
          if (!others[from + lowest_bit(gone)].remove(s, own)) return false;
        }
      }
    }
    return true;
  }

  bool explain(explanation& why) const override {
    for (std::size_t place = 0; place < items_.size(); ++place) {
      const view& x = items_[place];
      if (!x.is_fixed(why) || static_cast<std::size_t>(x.min(why)) >= length_) continue;
      const view& other =
          items_[(place < length_ ? length_ : 0) + static_cast<std::size_t>(x.min(why))];
      const auto own = static_cast<integer>(place % length_);
      if (other.contains(why, own)) continue;
      why.because_bounds(x);
      why.because_not(other, own);
      return true;
    }
    return false;
  }

 private:
  views items_;
  std::size_t length_;
  std::size_t words_;  ///< for each item
  std::size_t known_;  ///< cells: the values that each item had when it was last looked at
};

/// For each undecided item, the value that a decided one asks of it.
class inverse_residual final : public residual {
 public:
  using residual::residual;

  bool write(frontier& here) override {
    const std::size_t length = items_.size() / 2;
    asked_.assign(items_.size(), -1);
    for (std::size_t place = 0; place < items_.size(); ++place) {
      if (!here.is_decided(items_[place])) continue;
      const auto value = static_cast<std::size_t>(here.value_of(items_[place]));
      if (value >= length) return false;
      const std::size_t partner = place < length ? length + value : value;
      const auto own = static_cast<integer>(place % length);
      if (std::exchange(asked_[partner], own) != -1 ||
          (here.is_decided(items_[partner]) && here.value_of(items_[partner]) != own))
        return false;
    }
    for (std::size_t place = 0; place < items_.size(); ++place) {
      if (!here.is_decided(items_[place])) here.add(asked_[place]);
    }
    return true;
  }

 private:
  std::vector<integer> asked_;
};

/// The operands are the two lists.
class inverse final : public constraint {
 public:
  inverse() : constraint{"inverse"} {}

  bool holds(std::span<integer> x) const override {
    const std::size_t length = x.size() / 2;
    for (std::size_t i = 0; i < length; ++i) {
      const auto j = static_cast<std::size_t>(x[i]);
      if (j >= length || x[length + j] != static_cast<integer>(i)) return false;
    }
    return true;
  }

  propagator_ptr make_propagator(store& s, views x) const override {
    return std::make_unique<inverse_propagator>(s, std::move(x));
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<inverse_residual>(std::move(items));
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    for (const view& item : x) to.needs_holes(item);
    to.notes().distinct_lists.push_back({nth_list(x, 0, x.size() / 2)});
    return false;
  }

  /// A wide item can't pass on the values that it should lose.
  propagators enforce(store& s, const views& x) const override {
    propagators made = constraint::enforce(s, x);
    if (std::ranges::none_of(x, [&](const view& item) { return s.is_wide(item.id); })) return made;
    for (const std::size_t list : {0U, 1U})
      made.push_back(std::make_unique<value_elimination>(s, nth_list(x, list, x.size() / 2)));
    return made;
  }
};

}  // namespace backtrack::cp::detail
