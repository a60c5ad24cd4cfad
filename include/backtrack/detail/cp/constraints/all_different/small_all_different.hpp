// What all_different and hidden_singles do, for items whose values all fit one word.
#pragma once

#include <cstddef>
#include <vector>

#include "backtrack/detail/cp/constraints/all_different/hidden_singles.hpp"

namespace backtrack::cp::detail {

template <bool CountsValues>
class small_all_different final : public distinct_items {
 public:
  /// There are at most 64 items, moderate and not negated, with values less than 64 apart.
  small_all_different(store& s, const views& items)
      : distinct_items{items}, open_{s.add_full_set(items.size())} {
    const integer lowest = clamped(range_of(s, items).min);
    for (const view& x : items) placed_.push_back({lowest - x.offset, x.id});
    subscribe(s, items, CountsValues ? event::any : event::fixed);
    is_idempotent = true;
  }

  bool propagate(store& s) const override {
    word open = s.cell(open_);
    for (;;) {
      word fixed = 0;
      value_tally taken;
      value_tally offered;
      for (word rest = open; rest != 0; rest &= rest - 1) {
        const word values = item_at(rest).values(s);
        const word if_fixed = word{0} - word{(values & (values - 1)) == 0};
        fixed |= rest & -rest & if_fixed;
        taken.add(values & if_fixed);
        offered.add(values);
      }
      if (taken.twice != 0) return false;
      word singles = 0;
      if constexpr (CountsValues) {
        const word values = count_bits(offered.once);
        if (values < count_bits(open)) return false;
        if (values == count_bits(open)) singles = offered.singles() & ~taken.once;
      }
      open ^= fixed;
      if (((taken.once & offered.twice) | singles) == 0) break;
      if (!prune(s, open, taken.once, singles)) return false;
    }
    s.set_cell(open_, open);
    return true;
  }

 private:
  struct item {
    integer from;  ///< the value of its variable that bit 0 stands for
    variable_id id;

    word values(const store& s) const { return s[id].bits << (s[id].min - from); }
  };

  const item& item_at(word lowest_of) const {
    return placed_[static_cast<std::size_t>(lowest_bit(lowest_of))];
  }

  BACKTRACK_INLINE bool prune(store& s, word open, word taken, word singles) const {
    for (; open != 0; open &= open - 1) {
      const item& x = item_at(open);
      const word values = x.values(s);
      const word own = values & singles;
      const word kept = own != 0 ? own & -own : values & ~taken;
      if (kept != values && !s.assign(x.id, x.from, kept)) return false;
    }
    return true;
  }

  std::vector<item> placed_;
  std::size_t open_;  ///< a cell with a bit for each item whose value has not been removed
};

}  // namespace backtrack::cp::detail
