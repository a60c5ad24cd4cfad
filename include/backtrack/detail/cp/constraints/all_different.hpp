// No two items are equal.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/all_different/crowded_interval.hpp"
#include "backtrack/detail/cp/constraints/all_different/matching.hpp"
#include "backtrack/detail/cp/constraints/all_different/small_all_different.hpp"
#include "backtrack/detail/cp/constraints/all_different/taken_values.hpp"
#include "backtrack/detail/cp/constraints/all_different/value_elimination.hpp"
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// The values that are taken, as far as an undecided item might want them.
class all_different_residual final : public residual {
 public:
  all_different_residual(const store& s, views items)
      : residual{std::move(items), /*checks_forward=*/true},
        values_{range_of(s, items_)},
        fit_a_word_{are_moderate(s, items_) && values_.max - values_.min < 64},
        from_{clamped(values_.min)} {}

  bool write(frontier& here) override {
    if (!fit_a_word_) return write_list(here);
    word taken = 0;
    word wanted = 0;
    for (const view& x : items_) {
      const bool is_decided = here.is_decided(x);
      const word own =
          is_decided ? word{1} << (here.value_of(x) - from_) : x.values(here.root, from_);
      if (is_decided && (taken & own) != 0) return false;
      (is_decided ? taken : wanted) |= own;
    }
    here.add(static_cast<integer>(taken & wanted));
    return true;
  }

  std::vector<link> links(const store& /*root*/) const override {
    return {{items_, clamped(16 * (values_.max - values_.min + 1))}};
  }

  machine_ptr make_machine(const store& root, std::span<const variable_id> order) const override {
    const auto open =
        std::ranges::count_if(items_, [&](const view& x) { return !x.is_fixed(root); });
    if (!fit_a_word_ || open != std::ssize(order) || open <= 4) return nullptr;
    return std::make_unique<taken_values>(root, items_, order, from_);
  }

 private:
  bool write_list(frontier& here) {
    hull wanted;
    taken_.clear();
    for (const view& x : items_) {
      if (here.is_decided(x)) {
        taken_.push_back(here.value_of(x));
      } else {
        wanted.include(x.min(here.root)).include(x.max(here.root));
      }
    }
    std::ranges::sort(taken_);
    if (std::ranges::adjacent_find(taken_) != taken_.end()) return false;
    std::erase_if(taken_, [&](integer value) { return value < wanted.min || value > wanted.max; });
    here.add(std::ssize(taken_));
    for (const integer value : taken_) here.add(value);
    return true;
  }

  hull values_;
  bool fit_a_word_;
  integer from_;
  std::vector<integer> taken_;
};

class all_different final : public constraint {
 public:
  all_different() : constraint{"all_different", 15} {}

  bool holds(std::span<integer> values) const override {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) == values.end();
  }

  propagator_ptr make_propagator(store& s, views items) const override {
    return std::make_unique<value_elimination>(s, std::move(items));
  }

  residual_ptr make_residual(const store& s, views items) const override {
    return std::make_unique<all_different_residual>(s, std::move(items));
  }

  bool encode(encoder& to, const views& x, view /*result*/) const override {
    const hull values = range_of(to.domains(), x);
    for (const view& item : x) {
      if (values.max - values.min < 16 * int128{x.size()}) to.needs_holes(item);
    }
    to.notes().distinct_lists.push_back({x});
    if (x.size() > 8 && !always_matches(to.domains(), x) && are_moderate(to.domains(), x))
      to.add_propagator(std::make_unique<crowded_interval>(to.domains(), x));
    return false;
  }

  /// Counting values pays where there are few to spare, and matching where the list is long too.
  propagators enforce(store& s, const views& items) const override {
    propagators made;
    if (items.size() < 2) return made;
    const int128 values = range_of(s, items).max - range_of(s, items).min + 1;
    const bool counts = are_moderate(s, items) && 2 * values < 3 * int128{items.size()};
    const bool is_short = are_moderate(s, items) && items.size() <= 64;
    if (!is_short || values > 64 || std::ranges::any_of(items, &view::negated)) {
      made.push_back(std::make_unique<value_elimination>(s, items));
      if (counts) made.push_back(std::make_unique<hidden_singles>(s, items));
    } else if (counts) {
      made.push_back(std::make_unique<small_all_different<true>>(s, items));
    } else {
      made.push_back(std::make_unique<small_all_different<false>>(s, items));
    }
    if (is_short && items.size() > 2) {
      made.push_back(std::make_unique<matching>(
          s, items, always_matches(s, items) ? priority::costly : priority::optional));
    }
    return made;
  }

 private:
  static bool always_matches(const store& s, const views& items) {
    const int128 values = range_of(s, items).max - range_of(s, items).min + 1;
    return are_moderate(s, items) && items.size() >= 16 && items.size() <= 64 && values <= 64 &&
           2 * values < 3 * int128{items.size()};
  }
};

}  // namespace backtrack::cp::detail
