// One list comes before another in dictionary order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/constraints/constraint.hpp"

namespace backtrack::cp::detail {

/// All that matters is the first place where the lists may differ. There a <= b, and a < b if the
/// rest can't be in order.
class lex_propagator final : public propagator {
 public:
  /// The lists have the same length.
  lex_propagator(store& s, const views& a, const views& b, bool may_be_equal)
      : first_open_{s.add_cells(1, 0)}, may_be_equal_{may_be_equal} {
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (a[i] == b[i]) continue;
      places_.push_back({a[i], b[i]});
      subscribe(s, views{a[i], b[i]}, event::bounds);
    }
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    for (std::size_t i = s.cell(first_open_); i < places_.size(); ++i) {
      const auto& [a, b] = places_[i];
      if (a.max(s) >= b.min(s)) {
        const int128 gap = may_follow_equal_items(s, i + 1) ? 0 : 1;
        if (!a.keep_within(s, {-largest, b.max(s) - gap}) ||
            !b.keep_within(s, {a.min(s) + gap, largest}))
          return false;
      }
      if (a.min(s) == b.max(s)) continue;
      s.set_cell(first_open_, i);
      return true;
    }
    return may_be_equal_;
  }

  bool explain(explanation& why) const override {
    for (const auto& [a, b] : places_) {
      if (a.min(why) < b.max(why)) return false;
      const bool is_greater = a.min(why) > b.max(why);
      why.because_apart(b, a, is_greater ? 1 : 0);
      if (is_greater) return true;
    }
    return !may_be_equal_;
  }

  std::size_t table_bytes() const override { return heap_bytes_of(places_); }

 private:
  struct place {
    view a;
    view b;
  };

  bool may_follow_equal_items(const store& s, std::size_t from) const {
    for (const auto& [a, b] : std::span{places_}.subspan(from)) {
      if (a.min(s) != b.max(s)) return a.min(s) < b.max(s);
    }
    return may_be_equal_;
  }

  std::vector<place> places_;
  std::size_t first_open_;  ///< a cell: before it the lists are fixed and equal
  bool may_be_equal_;
};

/// The places that are not wholly decided, up to the first that settles the order; and that order.
class lex_residual final : public residual {
 public:
  lex_residual(views operands, std::size_t second, bool may_be_equal)
      : residual{std::move(operands)},
        second_{second},
        length_{std::min(second, items_.size() - second)},
        may_be_equal_{may_be_equal} {}

  bool write(frontier& here) override {
    bool is_in_order = may_be_equal_;
    bool is_open = false;
    for (std::size_t i = 0; i < length_; ++i) {
      const view& a = items_[i];
      const view& b = items_[second_ + i];
      if (!here.is_decided(a) || !here.is_decided(b)) {
        is_open = true;
        here.add(-1);
        here.add_if_decided(a);
        here.add_if_decided(b);
      } else if (here.value_of(a) != here.value_of(b)) {
        is_in_order = here.value_of(a) < here.value_of(b);
        break;
      }
    }
    here.add(is_in_order ? 1 : 0);
    return is_open || is_in_order;
  }

  std::vector<link> links(const store& /*root*/) const override {
    std::vector<link> all;
    for (std::size_t i = 0; i < length_; ++i) {
      all.push_back({{items_[i], items_[second_ + i]}});
      if (i > 0) all.push_back({{items_[i - 1], items_[i]}, information_in(2) / 2});
    }
    return all;
  }

 private:
  std::size_t second_;  ///< where that list starts
  std::size_t length_;  ///< of the shorter
  bool may_be_equal_;
};

/// The operands are the two lists.
class lex final : public constraint {
 public:
  lex(std::size_t first_length, bool is_strict)
      : constraint{is_strict ? "lex_less" : "lex_less_equal"},
        first_length_{first_length},
        is_strict_{is_strict} {}

  bool holds(std::span<integer> values) const override {
    const std::span<integer> a = values.first(first_length_);
    const std::span<integer> b = values.subspan(first_length_);
    return is_strict_ ? std::ranges::lexicographical_compare(a, b)
                      : !std::ranges::lexicographical_compare(b, a);
  }

  propagator_ptr make_propagator(store& s, views a) const override {
    views b{a.begin() + static_cast<std::ptrdiff_t>(first_length_), a.end()};
    const bool may_be_equal = allows_equal(b.size());
    a.resize(std::min(first_length_, b.size()));
    b.resize(a.size());
    return std::make_unique<lex_propagator>(s, a, b, may_be_equal);
  }

  residual_ptr make_residual(const store& /*s*/, views items) const override {
    const bool may_be_equal = allows_equal(items.size() - first_length_);
    return std::make_unique<lex_residual>(std::move(items), first_length_, may_be_equal);
  }

  std::uint64_t hash_of_data() const override { return first_length_; }

 private:
  /// Whether the lists may be the same as far as both go.
  bool allows_equal(std::size_t second_length) const {
    return first_length_ == second_length ? !is_strict_ : first_length_ < second_length;
  }

  std::size_t first_length_;
  bool is_strict_;
};

}  // namespace backtrack::cp::detail
