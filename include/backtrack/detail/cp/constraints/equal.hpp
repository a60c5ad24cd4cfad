// x == y and x + y + z == 0, for moderate views. Unlike a longer sum, they pass on gaps in domains.
#pragma once

#include <algorithm>

#include "backtrack/detail/cp/constraints/linear.hpp"

namespace backtrack::cp::detail {

/// `make_equal` where both domains are small.
BACKTRACK_INLINE bool make_small_equal(store& s, const view& x, const view& y) {
  const domain& a = s[x.id];
  const domain& b = s[y.id];
  if (a.is_fixed()) return y.fix(s, x.min(s));
  if (b.is_fixed()) return x.fix(s, y.min(s));
  // Bit i of `a` stands for the same value as bit i + distance of `b`, or of its mirror image.
  const bool is_mirrored = x.negated != y.negated;
  const auto mirror = [&](word bits) {
    return is_mirrored ? reversed(bits) >> (63 - (b.max - b.min)) : bits;
  };
  const integer distance = x.negated ? y.max(s) - x.max(s) : x.min(s) - y.min(s);
  const word theirs = mirror(b.bits);
  const word common = a.bits & shifted(theirs, -distance);
  if (common != a.bits && !s.assign(x.id, a.min, common)) return false;
  const word kept = shifted(common, distance);
  return kept == theirs || s.assign(y.id, b.min, mirror(kept));
}

/// Leaves both with the values that they have in common, as far as an interval allows.
inline bool make_equal(store& s, const view& x, const view& y) {
  if (s[x.id].is_small() && s[y.id].is_small() && x.id != y.id) return make_small_equal(s, x, y);
  if (!x.keep_between(s, y.min(s), y.max(s)) || !y.keep_between(s, x.min(s), x.max(s)))
    return false;
  if (s.is_interval(x.id) && s.is_interval(y.id)) return true;
  const integer last = std::max(x.max(s), y.max(s));
  for (integer from = std::min(x.min(s), y.min(s)); from <= last; from += 64) {
    const word differing = x.values(s, from) ^ y.values(s, from);
    if (differing != 0 &&
        !(x.remove_values(s, from, differing) && y.remove_values(s, from, differing)))
      return false;
  }
  return true;
}

/// Why they have no value in common.
inline bool explain_disjoint(explanation& why, const view& x, const view& y) {
  if (x.max(why) < y.min(why)) {
    why.because_apart(x, y);
    return true;
  }
  if (y.max(why) < x.min(why)) {
    why.because_apart(y, x);
    return true;
  }
  const auto span = [&](const view& v) { return int128{v.max(why)} - v.min(why); };
  const bool starts_from_x = span(x) < span(y) || (span(x) == span(y) && !why.is_supposed(y));
  const view& narrow = starts_from_x ? x : y;
  const view& other = starts_from_x ? y : x;
  if (why.is_interval(narrow.id)) return false;
  why.because_bounds(narrow);
  for (integer value = narrow.min(why);; ++value) {
    const bool is_own = narrow.contains(why, value);
    if (is_own && other.contains(why, value)) return false;
    if (narrow.contains(why.root, value))
      why.because_not(is_own || !other.contains(why.root, value) ? other : narrow, value);
    if (value == narrow.max(why)) return true;
  }
}

class equal final : public equation<integer> {
 public:
  equal(const store& s, const linear_form& form, view x, view y) : equation{s, form}, x_{x}, y_{y} {
    subscribe(s, views{x, y}, event::any);
    is_idempotent = !s.is_wide(x.id) && !s.is_wide(y.id);
  }

  bool propagate(store& s) const override { return make_equal(s, x_, y_); }
  bool explain(explanation& why) const override { return explain_disjoint(why, x_, y_); }

 private:
  view x_;
  view y_;
};

class sum_of_three final : public equation<integer> {
 public:
  sum_of_three(const store& s, const linear_form& form, view x, view y, view z)
      : equation{s, form}, x_{x}, y_{y}, z_{z} {
    subscribe(s, views{x, y, z}, event::any);
    is_idempotent = !s.is_wide(x.id) && !s.is_wide(y.id) && !s.is_wide(z.id);
  }

  bool propagate(store& s) const override {
    for (;;) {
      if (x_.is_fixed(s)) return make_equal(s, y_ + x_.min(s), -z_);
      if (y_.is_fixed(s)) return make_equal(s, x_ + y_.min(s), -z_);
      if (z_.is_fixed(s)) return make_equal(s, x_ + z_.min(s), -y_);
      const integer rise = -x_.min(s) - y_.min(s) - z_.min(s);
      const integer fall = x_.max(s) + y_.max(s) + z_.max(s);
      if (std::max({span(s, x_), span(s, y_), span(s, z_)}) <= std::min(rise, fall)) return true;
      if (!limit(s, x_, rise, fall) || !limit(s, y_, rise, fall) || !limit(s, z_, rise, fall))
        return false;
      if (!is_idempotent) return true;
    }
  }

  bool explain(explanation& why) const override {
    if (sum_.measure(why).min > 0 || sum_.measure(why).max < 0) return equation::explain(why);
    const auto given = [&](const view& fixed, const view& a, const view& b) {
      why.because_bounds(fixed);
      return explain_disjoint(why, a + fixed.min(why), -b);
    };
    if (x_.is_fixed(why)) return given(x_, y_, z_);
    return y_.is_fixed(why) ? given(y_, x_, z_) : z_.is_fixed(why) && given(z_, x_, y_);
  }

 private:
  static integer span(const store& s, const view& x) { return s[x.id].max - s[x.id].min; }

  /// Lets `x` be at most `rise` above its least value, and `fall` below its greatest.
  BACKTRACK_INLINE static bool limit(store& s, const view& x, integer rise, integer fall) {
    return s.keep_between(x.id, s[x.id].max - (x.negated ? rise : fall),
                          s[x.id].min + (x.negated ? fall : rise));
  }

  view x_;
  view y_;
  view z_;
};

}  // namespace backtrack::cp::detail
