// all_different, for any items: the value of each fixed one is removed from the others.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>
#include "backtrack/detail/cp/constraints/all_different/distinct_items.hpp"

namespace backtrack::cp::detail {

class value_elimination final : public distinct_items {
 public:
  value_elimination(store& s, views items)
      : distinct_items{std::move(items)},
        unseen_{s.add_full_set(items_.size())},
        values_{reserve<integer>(s, items_.size())},
        bits_{reserve<word>(s, items_.size() + 1)},
        has_wide_{std::ranges::any_of(items_, [&](const view& x) { return s.is_wide(x.id); })},
        is_moderate_{are_moderate(s, items_)} {
    subscribe_to_fixing(s, items_);
  }

  bool propagate(store& s) const override {
    const std::span<integer> taken = collect_values(s);
    if (taken.empty()) return true;
    const auto [low, high] = std::ranges::minmax(taken);
    if (is_moderate_ && high - low < 64 * std::ssize(taken))
      return remove_dense(s, taken, low, high);
    std::ranges::sort(taken);
    return std::ranges::adjacent_find(taken) == taken.end() &&
           all_open(s, [&](const view& x) { return !s.is_halted() && remove_sorted(s, x, taken); });
  }

 private:
  template <std::predicate<std::size_t> Use>
  bool all_unseen(const store& s, Use use) const {
    for (std::size_t first = 0; first < items_.size(); first += 64) {
      for (word rest = s.cell(unseen_ + first / 64); rest != 0; rest &= rest - 1) {
        if (!use(first + static_cast<std::size_t>(lowest_bit(rest)))) return false;
      }
    }
    return true;
  }

  template <std::predicate<const view&> Use>
  bool all_open(const store& s, Use use) const {
    return all_unseen(
        s, [&](std::size_t i) { return (has_wide_ && items_[i].is_fixed(s)) || use(items_[i]); });
  }

  /// Of the unseen items that are fixed. They count as seen from now on, unless an interval may
  /// have to be told again.
  std::span<integer> collect_values(store& s) const {
    const std::span<integer> values = values_.in(s);
    std::size_t count = 0;
    all_unseen(s, [&](std::size_t i) {
      if (!items_[i].is_fixed(s)) return true;
      values[count++] = items_[i].min(s);
      const std::size_t cell = unseen_ + i / 64;
      if (!has_wide_) s.set_cell(cell, s.cell(cell) & ~(word{1} << i % 64));
      return true;
    });
    return values.first(count);
  }

  /// For values from `low` to `high` that fill a bit set well.
  bool remove_dense(store& s, std::span<const integer> taken, integer low, integer high) const {
    word* const bits = bits_.in(s).data();
    std::fill_n(bits, (high - low) / 64 + 1, 0);
    const auto is_taken = [&](integer value) {
      return value >= low && value <= high &&
             (bits[(value - low) / 64] >> (value - low) % 64 & 1) != 0;
    };
    for (const integer value : taken) {
      if (is_taken(value)) return false;
      bits[(value - low) / 64] |= word{1} << (value - low) % 64;
    }
    return all_open(s, [&](const view& x) {
      if (has_wide_ && !trim_interval(s, x, is_taken)) return true;
      const integer last = (std::min(high, x.max(s)) - low) >> 6;
      for (integer i = std::max<integer>(x.min(s) - low, 0) / 64; i <= last; ++i) {
        if (!x.remove_values(s, low + 64 * i, bits[i])) return false;
      }
      return true;
    });
  }

  static bool remove_sorted(store& s, const view& x, std::span<const integer> taken) {
    const auto is_taken = [&](integer value) { return std::ranges::binary_search(taken, value); };
    return !trim_interval(s, x, is_taken) ||
           std::ranges::all_of(taken, [&](integer value) { return x.remove(s, value); });
  }

  /// Removes the ends of an interval that are taken. Returns whether `x` is no interval now.
  template <std::predicate<integer> IsTaken>
  static bool trim_interval(store& s, const view& x, IsTaken is_taken) {
    while (s.is_interval(x.id)) {
      const integer end = is_taken(x.min(s)) ? x.min(s) : x.max(s);
      if (!is_taken(end)) return false;
      x.remove(s, end);
    }
    return true;
  }

  std::size_t unseen_;  ///< cells with a bit for each item whose value has not been removed
  scratch_array<integer> values_;
  scratch_array<word> bits_;
  bool has_wide_;
  bool is_moderate_;
};

}  // namespace backtrack::cp::detail
