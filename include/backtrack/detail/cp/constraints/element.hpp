// items[index]. An index out of range gives the lowest value of any item.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/formulas/make_formula.hpp"

#include "backtrack/detail/cp/constraints/equal.hpp"
#include "backtrack/detail/cp/constraints/lookup_clauses.hpp"
#include "backtrack/detail/cp/constraints/sorted_lookup.hpp"

namespace backtrack::cp::detail {

class element_propagator final : public propagator {
 public:
  element_propagator(const store& s, views items, view index, view result)
      : items_{std::move(items)},
        index_{index},
        result_{result},
        out_of_range_{result.min(s)},
        by_values_{are_moderate(s, items_) && result.is_moderate(s)} {
    subscribe(s, items_, event::any);
    subscribe(s, views{index, result}, event::any);
    extra_effort = 2 * items_.size();
  }

  bool propagate(store& s) const override {
    const integer first = index_.min(s);
    const integer last = index_.max(s);
    if (first < 0 || last >= std::ssize(items_))
      return first < last || result_.fix(s, out_of_range_);
    if (first < last) return prune_index_and_result(s);
    const view& chosen = item(first);
    if (by_values_) return make_equal(s, chosen, result_);
    return result_.keep_within(s, chosen.range(s)) && chosen.keep_within(s, result_.range(s));
  }

  /// Each index is gone, or its item can't be the result.
  bool explain(explanation& why) const override {
    const integer first = index_.min(why);
    const integer last = index_.max(why);
    if (first < 0 || last >= std::ssize(items_)) return false;
    if (first == last) {
      why.because_bounds(index_);
      return explain_disjoint(why, item(first), result_);
    }
    const auto is_ruled_out_anyway = [&](integer i) {
      if (i < 0 || i >= std::ssize(items_) || !why.is_supposed(result_)) return false;
      const view& x = item(i);
      return x.max(why.root) < result_.min(why) || x.min(why.root) > result_.max(why);
    };
    integer low = first;
    integer high = last;
    while (low > index_.min(why.root) && is_ruled_out_anyway(low - 1)) --low;
    while (high < index_.max(why.root) && is_ruled_out_anyway(high + 1)) ++high;
    why.because_at_least(index_, low);
    why.because_at_most(index_, high);
    word left = 0;
    for (integer i = low; i <= high; ++i, left >>= 1) {
      if ((i - low) % 64 == 0) left = index_.values(why, i);
      if ((left & 1) == 0 && !is_ruled_out_anyway(i)) {
        why.because_not(index_, i);
      } else if (!explain_disjoint(why, item(i), result_)) {
        return false;
      }
    }
    return true;
  }

  std::size_t table_bytes() const override { return heap_bytes_of(items_); }

 private:
  const view& item(integer i) const { return items_[static_cast<std::size_t>(i)]; }

  bool prune_index_and_result(store& s) const {
    const bool by_values = by_values_ && s[result_.id].is_small();
    const integer from = result_.min(s);
    hull indices;
    hull results;
    word offered = 0;
    const word wanted = by_values ? result_.values(s, from) : 0;
    value_cursor cursor{s, index_};
    for (integer i = 0; cursor.next(s, index_, i);) {
      const view& x = item(i);
      const word shared = by_values ? x.values(s, from) & wanted : 0;
      if (by_values ? shared != 0 : may_be_result(s, x)) {
        indices.include(i);
        results.include(x.min(s)).include(x.max(s));
        offered |= shared;
        if (by_values && offered == wanted && s.is_interval(index_.id))
          return trim_index(s, from, wanted);
      } else if (!index_.remove(s, i)) {
        return false;
      }
    }
    return index_.keep_within(s, indices) && result_.keep_within(s, results) &&
           (!by_values || result_.remove_values(s, from, ~offered));
  }

  /// Once the result has all its values, an interval can lose only its end.
  bool trim_index(store& s, integer from, word wanted) const {
    integer last = index_.max(s);
    while ((item(last).values(s, from) & wanted) == 0) --last;
    return index_.keep_between(s, 0, last);
  }

  bool may_be_result(const store& s, const view& x) const {
    if (x.is_fixed(s)) return result_.contains(s, x.min(s));
    return x.min(s) <= result_.max(s) && x.max(s) >= result_.min(s);
  }

  views items_;
  view index_;
  view result_;
  integer out_of_range_;
  bool by_values_;
};

/// Once the index is decided, no other item matters.
class element_residual final : public residual {
 public:
  using residual::residual;

  bool write(frontier& here) override {
    if (!here.is_decided(items_.back())) return residual::write(here);
    const auto index = static_cast<std::size_t>(here.value_of(items_.back()));
    const bool is_in_range = index < items_.size() - 1;
    here.add(!is_in_range ? -1 : here.is_decided(items_[index]) ? -2 : static_cast<integer>(index));
    if (is_in_range && here.is_decided(items_[index])) here.add(here.value_of(items_[index]));
    return true;
  }

  std::vector<link> links(const store& /*root*/) const override {
    std::vector<link> all;
    for (const view& x : items_) all.push_back({{x, items_.back()}});
    return all;
  }
};

/// The index is the last operand.
class element final : public operation {
 public:
  element() : operation{"element", 9} {}

  hull range(const formulas& operands) const override {
    hull all;
    for (std::size_t i = 0; i + 1 < operands.size(); ++i)
      all.include(operands[i]->min).include(operands[i]->max);
    return all.empty() ? hull{0, 0} : all;
  }

  int128 compute(const formula& whole, std::span<integer> x) const override {
    const auto index = static_cast<std::size_t>(x.back());
    return index < x.size() - 1 ? x[index] : whole.min;
  }

  formulas preconditions(const formulas& operands) const override {
    const formula_ptr& index = operands.back();
    const integer last = std::ssize(operands) - 2;
    formulas all;
    if (index->min < 0) all.push_back(make_total(kind::at_most, {make_constant(0), index}));
    if (index->max > last) all.push_back(make_total(kind::at_most, {index, make_constant(last)}));
    return all;
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    return std::make_unique<element_residual>(std::move(items));
  }

  /// A long list of numbers becomes clauses, as its propagator would go through all at each change.
  bool encode(encoder& to, const views& x, view result) const override {
    const store& s = to.domains();
    const view& index = x.back();
    to.needs_holes(index);
    to.note_index(index);
    std::vector<integer> numbers;
    for (const view& item : std::span{x}.first(x.size() - 1)) {
      if (!item.is_fixed(s)) return false;
      numbers.push_back(item.min(s));
    }
    to.notes().lookups.push_back({index, result, numbers});
    const bool is_long = numbers.size() > 128U;
    if ((!is_long && s[result.id].is_small()) || s.is_wide(index.id) ||
        !are_moderate(s, {index, result}))
      return false;
    std::vector<std::optional<integer>> images;
    std::vector<sorted_lookup::item> items;
    for (integer i = index.min(s); i <= index.max(s); ++i) {
      items.push_back({i >= 0 && i < std::ssize(numbers) ? numbers.begin()[i] : result.min(s), i});
      images.emplace_back(items.back().number);
    }
    if (is_long && (s[result.id].is_small() ||
                    (!s.is_wide(result.id) && 4 * s.size(result.id) < numbers.size()))) {
      add_lookup_clauses(to, index, images, result);
    } else {
      to.add_propagator(
          std::make_unique<sorted_lookup>(to.domains(), std::move(items), index, result));
    }
    return true;
  }

  propagator_ptr define(store& s, views x, view result) const override {
    const view index = x.back();
    x.pop_back();
    return std::make_unique<element_propagator>(s, std::move(x), index, result);
  }
};

}  // namespace backtrack::cp::detail
