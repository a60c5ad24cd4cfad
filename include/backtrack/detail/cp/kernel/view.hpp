// `x + c` and `c - x`, which propagators can treat as variables.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "backtrack/detail/cp/kernel/fact.hpp"

namespace backtrack::cp::detail {

/// Its members mean what those of `store` do. Variable 0 is always 0, so a constant is a view too.
struct view {
  variable_id id = 0;
  bool negated = false;
  integer offset = 0;

  bool operator==(const view&) const = default;
  view operator-() const { return {id, !negated, -offset}; }
  view operator+(integer more) const { return {id, negated, offset + more}; }

  /// Its value when the variable has this one.
  integer of(integer value) const { return offset + (negated ? -value : value); }

  /// The value of the variable that gives it this one.
  integer inverse(integer value) const { return negated ? offset - value : value - offset; }

  BACKTRACK_INLINE integer min(const domain_source auto& s) const {
    return of(negated ? s[id].max : s[id].min);
  }
  BACKTRACK_INLINE integer max(const domain_source auto& s) const {
    return of(negated ? s[id].min : s[id].max);
  }
  hull range(const domain_source auto& s) const { return {min(s), max(s)}; }
  bool is_fixed(const domain_source auto& s) const { return s[id].is_fixed(); }

  bool contains(const domain_source auto& s, integer value) const {
    return value >= min(s) && value <= max(s) && s.contains(id, inverse(value));
  }

  BACKTRACK_INLINE bool keep_between(store& s, integer low, integer high) const {
    low = std::max(low, min(s));
    high = std::min(high, max(s));
    return low <= high &&
           s.keep_between(id, inverse(negated ? high : low), inverse(negated ? low : high));
  }
  bool keep_within(store& s, const hull& range) const {
    return range.min <= largest && range.max >= -largest &&
           keep_between(s, clamped(range.min), clamped(range.max));
  }
  bool fix(store& s, integer value) const { return keep_between(s, value, value); }
  bool remove(store& s, integer value) const {
    return value < min(s) || value > max(s) || s.remove(id, inverse(value));
  }

  /// That it is at most `most`, which is no more than 1 beyond its range.
  fact at_most(int128 most) const {
    return negated ? fact{relation::above, id, clamped(offset - most - 1)}
                   : fact{relation::at_most, id, clamped(most - offset)};
  }

  /// That it has a value within its range.
  fact equals(integer value) const { return {relation::equal, id, inverse(value)}; }

  /// Whether it is far from overflowing, as the members on sets of values need.
  bool is_moderate(const store& s) const { return reach(s) <= largest_moderate / 2; }
  /// How far from zero its variable or its offset may lie.
  integer reach(const store& s) const { return std::max({-s[id].min, s[id].max, offset, -offset}); }
  BACKTRACK_INLINE word values(const domain_source auto& s, integer from) const {
    return negated ? reversed(s.values(id, offset - from - 63)) : s.values(id, from - offset);
  }
  BACKTRACK_INLINE bool remove_values(store& s, integer from, word bits) const {
    return s.remove_values(id, negated ? offset - from - 63 : from - offset,
                           negated ? reversed(bits) : bits);
  }

  /// Removes all but these values, which are sorted. An interval loses only its ends.
  bool keep_only(store& s, std::span<const integer> kept) const {
    const auto first = std::ranges::lower_bound(kept, min(s));
    const auto end = std::ranges::upper_bound(kept, max(s));
    if (first == end || !keep_between(s, *first, end[-1])) return false;
    return s.keep_if(id, [&](integer value) { return std::binary_search(first, end, of(value)); });
  }
};

using views = std::vector<view>;

/// Goes up through the values of a view, which lie well within 64 bits.
class value_cursor {
 public:
  value_cursor() = default;
  value_cursor(const store& s, const view& x) : from_{x.min(s) - 64}, bits_{0} {}

  /// Returns false at the end.
  BACKTRACK_INLINE bool next(const store& s, const view& x, integer& value) {
    for (; bits_ == 0; bits_ = x.values(s, from_)) {
      from_ += 64;
      if (from_ > x.max(s)) return false;
    }
    value = from_ + lowest_bit(bits_);
    bits_ &= bits_ - 1;
    return true;
  }

 private:
  integer from_;
  word bits_;
};

inline bool are_moderate(const store& s, const views& all) {
  return std::ranges::all_of(all, [&](const view& x) { return x.is_moderate(s); });
}

inline hull range_of(const store& s, const views& all) {
  hull range;
  for (const view& x : all) range.include(x.min(s)).include(x.max(s));
  return range;
}

}  // namespace backtrack::cp::detail
