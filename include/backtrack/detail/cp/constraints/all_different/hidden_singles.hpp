// all_different, by counting the values that its items can take. With too few it fails. With just
// enough each is needed, so a value that only one item can take is that item's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "backtrack/detail/cp/constraints/all_different/distinct_items.hpp"

namespace backtrack::cp::detail {

/// Counts up to two for each bit.
struct value_tally {
  word once = 0;
  word twice = 0;

  void add(word values) {
    twice |= once & values;
    once |= values;
  }
  word singles() const { return once & ~twice; }
};

class hidden_singles final : public distinct_items {
 public:
  /// The items are moderate, and have few more values than there are items.
  hidden_singles(store& s, views items)
      : distinct_items{std::move(items)},
        first_{clamped(range_of(s, items_).min)},
        windows_{reserve<window>(
            s, static_cast<std::size_t>((range_of(s, items_).max - first_) / 64 + 2))} {
    subscribe(s, items_, event::any);
    rank = priority::costly;
  }

  bool propagate(store& s) const override {
    const std::span<window> windows = windows_.in(s);
    count(s, windows);
    word values = 0;
    for (const window& each : windows) values += count_bits(each.seen.once);
    if (values != items_.size()) return values > items_.size();
    for (std::size_t i = 0; i < windows.size(); ++i) {
      const word singles = windows[i].seen.singles() & ~windows[i].taken;
      if (singles == 0) continue;
      const integer from = first_ + 64 * static_cast<integer>(i);
      for (const view& x : items_) {
        const word own = x.max(s) < from || x.min(s) > from + 63 ? 0 : x.values(s, from) & singles;
        if (own != 0 && !x.fix(s, from + lowest_bit(own))) return false;
      }
      if (s.is_halted()) return false;
      if (i + 2 < windows.size()) count(s, windows);
    }
    return true;
  }

 private:
  /// 64 values.
  struct window {
    value_tally seen;
    word taken;           ///< by fixed items
    integer more_covers;  ///< how many more intervals cover it whole than the window before
  };

  /// An interval takes constant time, however many windows it covers.
  void count(const store& s, std::span<window> windows) const {
    std::ranges::fill(windows, window{});
    window* const all = windows.data();
    for (const view& x : items_) {
      const integer low = x.min(s) - first_;
      if (x.is_fixed(s)) {
        all[low >> 6].seen.add(word{1} << (low & 63));
        all[low >> 6].taken |= word{1} << (low & 63);
        continue;
      }
      const integer high = x.max(s) - first_;
      if (s.is_interval(x.id)) {
        all[low >> 6].seen.add(~word{0} << (low & 63));
        all[high >> 6].seen.add(bits_up_to(high & 63));
        ++all[(low >> 6) + 1].more_covers;
        --all[high >> 6].more_covers;
        continue;
      }
      for (integer i = low >> 6; i <= high >> 6; ++i) all[i].seen.add(x.values(s, first_ + 64 * i));
    }
    for (integer covers = 0; window & each : windows) {
      covers += each.more_covers;
      for (integer i = 0; i < std::min<integer>(covers, 2); ++i) each.seen.add(~word{0});
    }
  }

  integer first_;
  scratch_array<window> windows_;
};

}  // namespace backtrack::cp::detail
