// all_different, for any items: the value of each fixed one is removed from the others.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <utility>

#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

class all_different final : public propagator {
 public:
  all_different(store& s, views items)
      : items_{std::move(items)},
        unseen_{s.add_full_set(items_.size())},
        has_wide_{std::ranges::any_of(items_, [&](const view& x) { return s.is_wide(x.id); })},
        is_moderate_{are_moderate(s, items_)} {
    s.reserve_scratch(items_.size());
    subscribe_to_fixing(s, items_);
  }

  bool propagate(store& s) const override {
    const std::span<integer> taken = collect_values(s);
    if (taken.empty()) return true;
    std::ranges::sort(taken);
    if (std::ranges::adjacent_find(taken) != taken.end()) return false;
    if (!has_wide_ && is_moderate_ && taken.back() - taken.front() < 64) {
      word bits = 0;
      for (const integer value : taken) bits |= word{1} << (value - taken.front());
      return all_unseen(
          s, [&](std::size_t i) { return items_[i].remove_values(s, taken.front(), bits); });
    }
    return all_unseen(s, [&](std::size_t i) {
      return (has_wide_ && items_[i].is_fixed(s)) ||
             (!s.is_halted() && remove_all(s, items_[i], taken));
    });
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

  /// Of the unseen items that are fixed. They count as seen from now on, unless an interval may
  /// have to be told again.
  std::span<integer> collect_values(store& s) const {
    const std::span<integer> values = s.scratch(items_.size());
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

  static bool remove_all(store& s, const view& x, std::span<const integer> taken) {
    while (s.is_interval(x.id)) {
      const integer end = std::ranges::binary_search(taken, x.min(s)) ? x.min(s) : x.max(s);
      if (!std::ranges::binary_search(taken, end)) return true;
      x.remove(s, end);
    }
    return std::ranges::all_of(taken, [&](integer value) { return x.remove(s, value); });
  }

  views items_;
  std::size_t unseen_;  ///< cells with a bit for each item whose value has not been removed
  bool has_wide_;
  bool is_moderate_;
};

}  // namespace backtrack::cp::detail
