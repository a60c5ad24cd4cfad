// What the propagators of all_different have in common: why the items can't all differ.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

class distinct_items : public propagator {
 public:
  bool explain(explanation& why) const final {
    if (explain_clash(why)) return true;
    hull all;
    for (const view& x : items_) all.include(x.min(why.root)).include(x.max(why.root));
    if (all.max - all.min >= 4 * std::ssize(items_) + store::most_listed ||
        std::max(-all.min, all.max) > largest_moderate / 2)
      return false;
    const std::size_t words = static_cast<std::size_t>(all.max - all.min) / 64 + 1;
    if (!why.workspace().has_room_for(words * (items_.size() + 128) * sizeof(word))) return false;
    const value_table table{why, items_, clamped(all.min), words};
    return explain_lost_value(why, table) || explain_hall_set(why, table);
  }

  std::size_t table_bytes() const override { return heap_bytes_of(items_); }

 protected:
  explicit distinct_items(views items) : items_{std::move(items)} {}

  views items_;

 private:
  /// The values of each item, as a bit set.
  struct value_table {
    value_table(const explanation& why, const views& items, integer least, std::size_t length)
        : first{least}, words{length} {
      bits.reserve(items.size() * words);
      for (const view& x : items) {
        for (std::size_t i = 0; i < words; ++i) bits.push_back(x.values(why, value_at(64 * i)));
      }
    }

    integer value_at(std::size_t bit) const { return first + static_cast<integer>(bit); }

    integer first;
    std::size_t words;
    std::vector<word> bits;
  };

  /// Two items have the same value. One that is supposed to have it comes first.
  bool explain_clash(explanation& why) const {
    const auto blame = [&](const view& a, const view& b) {
      why.because_bounds(a);
      why.because_bounds(b);
      return true;
    };
    if (const auto own =
            std::ranges::find_if(items_, [&](const view& x) { return why.is_supposed(x); });
        own != items_.end()) {
      if (!own->is_fixed(why)) return false;
      for (const integer value = own->min(why); const view& x : items_) {
        if (&x != &*own && x.is_fixed(why) && x.min(why) == value) return blame(*own, x);
      }
      return false;
    }
    views fixed;
    for (const view& x : items_) {
      if (x.is_fixed(why)) fixed.push_back(x);
    }
    const auto value_of = [&](const view& x) { return x.min(why); };
    std::ranges::sort(fixed, {}, [&](const view& x) { return std::pair{value_of(x), x.id}; });
    const auto pair = std::ranges::adjacent_find(fixed, {}, value_of);
    return pair != fixed.end() && blame(pair[0], pair[1]);
  }

  /// Each value is needed, and no item has this one.
  bool explain_lost_value(explanation& why, const value_table& table) const {
    word values = 0;
    std::optional<integer> lost;
    for (std::size_t i = 0; i < table.words; ++i) {
      word at_root = 0;
      word left = 0;
      for (std::size_t item = 0; item < items_.size(); ++item) {
        at_root |= items_[item].values(why.root, table.value_at(64 * i));
        left |= table.bits[item * table.words + i];
      }
      values += count_bits(at_root);
      if (at_root != left) lost = table.value_at(64 * i) + lowest_bit(at_root ^ left);
    }
    if (!lost || values > items_.size()) return false;
    for (const view& x : items_) why.because_not(x, *lost);
    return true;
  }

  /// It gives the items values one by one. Where that fails, those that it has tried to move have
  /// fewer values than their number.
  bool explain_hall_set(explanation& why, const value_table& table) const {
    constexpr std::size_t none = ~std::size_t{0};
    std::vector<std::size_t> owner(64 * table.words, none);  // by value
    std::vector<std::size_t> wanted_by(owner.size());
    std::vector<std::size_t> value_of(items_.size(), none);
    std::vector<std::size_t> tried;
    std::vector<word> reached;
    for (std::size_t next = 0; next < items_.size(); ++next) {
      tried.assign(1, next);
      reached.assign(table.words, 0);
      std::size_t free = none;
      for (std::size_t done = 0; done < tried.size() && free == none; ++done) {
        for (std::size_t item = tried[done], i = 0; i < table.words && free == none; ++i) {
          for (word rest = table.bits[item * table.words + i] & ~reached[i];
               rest != 0 && free == none; rest &= rest - 1) {
            const std::size_t value = 64 * i + static_cast<std::size_t>(lowest_bit(rest));
            reached[i] |= rest & -rest;
            wanted_by[value] = item;
            if (owner[value] == none) free = value;
            if (owner[value] != none) tried.push_back(owner[value]);
          }
        }
      }
      if (free == none) {
        for (const std::size_t item : tried) explain_within(why, items_[item], table, reached);
        return true;
      }
      for (; free != none; free = std::exchange(value_of[owner[free]], free))
        owner[free] = wanted_by[free];
    }
    return false;
  }

  static void explain_within(explanation& why, const view& x, const value_table& table,
                             const std::vector<word>& values) {
    if (x.is_fixed(why)) return why.because_bounds(x);
    hull below;
    hull above;
    for (std::size_t i = 0; i < table.words; ++i) {
      for (word rest = x.values(why.root, table.value_at(64 * i)) & ~values[i]; rest != 0;
           rest &= rest - 1) {
        const integer value = table.value_at(64 * i) + lowest_bit(rest);
        if (value < x.min(why)) {
          below.include(value);
        } else if (value > x.max(why)) {
          above.include(value);
        } else {
          why.because_not(x, value);
        }
      }
    }
    if (!below.empty())
      below.min == below.max ? why.because_not(x, clamped(below.min))
                             : why.because_at_least(x, below.max + 1);
    if (!above.empty())
      above.min == above.max ? why.because_not(x, clamped(above.min))
                             : why.because_at_most(x, above.min - 1);
  }
};

}  // namespace backtrack::cp::detail
