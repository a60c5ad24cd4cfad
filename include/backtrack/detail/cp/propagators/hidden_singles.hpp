// all_different, by counting the values that its items can take. With too few it fails. With just
// enough each is needed, so a value that only one item can take is that item's.
#pragma once

#include <utility>

#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

/// Counts up to two for each bit.
struct occurrences {
  word once = 0;
  word twice = 0;

  void add(word values) {
    twice |= once & values;
    once |= values;
  }
  word singles() const { return once & ~twice; }
};

class hidden_singles final : public propagator {
 public:
  /// The items are moderate.
  hidden_singles(const store& s, views items)
      : items_{std::move(items)},
        first_{clamped(range_of(s, items_).min)},
        last_{clamped(range_of(s, items_).max)} {
    subscribe(s, items_, event::any);
    rank = priority::costly;
  }

  bool propagate(store& s) const override {
    word values = 0;
    for (integer from = first_; from <= last_; from += 64) {
      if (s.is_halted()) return false;
      values += count_bits(count(s, from).once);
    }
    if (values != items_.size()) return values > items_.size();
    for (integer from = first_; from <= last_; from += 64) {
      if (s.is_halted()) return false;
      const word singles = count(s, from).singles();
      for (const view& x : items_) {
        const word own = x.values(s, from) & singles;
        if (own != 0 && !x.fix(s, from + lowest_bit(own))) return false;
      }
    }
    return true;
  }

 private:
  occurrences count(const store& s, integer from) const {
    occurrences seen;
    for (const view& x : items_) seen.add(x.values(s, from));
    return seen;
  }

  views items_;
  integer first_;
  integer last_;
};

}  // namespace backtrack::cp::detail
