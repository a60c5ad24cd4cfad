// x == y and x + y + z == 0, for moderate views. Unlike a longer sum, they pass on gaps in domains.
#pragma once

#include <algorithm>

#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

/// Leaves both with the values that they have in common, as far as an interval allows.
inline bool make_equal(store& s, const view& x, const view& y) {
  if (!s[x.id].is_small() || !s[y.id].is_small()) {
    if (!x.keep_between(s, y.min(s), y.max(s)) || !y.keep_between(s, x.min(s), x.max(s)))
      return false;
    if (s.is_interval(x.id) && s.is_interval(y.id)) return true;
  }
  const integer last = std::max(x.max(s), y.max(s));
  if (last - std::min(x.min(s), y.min(s)) > 2 * store::most_listed) return false;
  for (integer from = std::min(x.min(s), y.min(s)); from <= last; from += 64) {
    const word differing = x.values(s, from) ^ y.values(s, from);
    if (differing != 0 &&
        !(x.remove_values(s, from, differing) && y.remove_values(s, from, differing)))
      return false;
  }
  return true;
}

class equal final : public propagator {
 public:
  equal(const store& s, view x, view y) : x_{x}, y_{y} {
    subscribe(s, {x, y}, event::any);
    is_idempotent = !s.is_wide(x.id) && !s.is_wide(y.id);
  }

  bool propagate(store& s) const override { return make_equal(s, x_, y_); }

 private:
  view x_;
  view y_;
};

class sum_of_three final : public propagator {
 public:
  sum_of_three(const store& s, view x, view y, view z) : x_{x}, y_{y}, z_{z} {
    subscribe(s, {x, y, z}, event::any);
  }

  bool propagate(store& s) const override {
    if (x_.is_fixed(s)) return make_equal(s, y_ + x_.min(s), -z_);
    if (y_.is_fixed(s)) return make_equal(s, x_ + y_.min(s), -z_);
    if (z_.is_fixed(s)) return make_equal(s, x_ + z_.min(s), -y_);
    return balance(s, x_, y_, z_) && balance(s, y_, x_, z_) && balance(s, z_, x_, y_);
  }

 private:
  BACKTRACK_INLINE static bool balance(store& s, const view& x, const view& y, const view& z) {
    return x.keep_between(s, -y.max(s) - z.max(s), -y.min(s) - z.min(s));
  }

  view x_;
  view y_;
  view z_;
};

}  // namespace backtrack::cp::detail
