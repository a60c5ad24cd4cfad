// x * x, for the solver. As a product of two unknowns it would know nothing of square roots.
#pragma once

#include <algorithm>
#include <cmath>

#include "backtrack/detail/cp/kernel/propagator.hpp"

namespace backtrack::cp::detail {

/// Rounded down; -1 for a negative number.
inline integer square_root(int128 value) {
  auto root = static_cast<integer>(std::sqrt(static_cast<double>(std::max<int128>(value, 0)))) + 1;
  while (root >= 0 && int128{root} * root > value) --root;
  return root;
}

class square_propagator final : public propagator {
 public:
  square_propagator(const store& s, view x, view result) : x_{x}, result_{result} {
    subscribe(s, views{x, result}, event::bounds);
    extra_effort = 16;
  }

  bool propagate(store& s) const override {
    const int128 low = std::max({integer{0}, x_.min(s), -x_.max(s)});
    const int128 high = std::max(-x_.min(s), x_.max(s));
    if (!result_.keep_within(s, {low * low, high * high})) return false;
    const integer least = square_root(result_.min(s) - 1) + 1;
    const integer most = square_root(result_.max(s));
    return x_.keep_between(s, x_.min(s) > -least ? least : -most,
                           x_.max(s) < least ? -least : most);
  }

  bool explain(explanation& why) const override {
    const int128 too_large = square_root(result_.max(why)) + 1;
    for (const view& x : {x_, -x_}) {
      if (too_large > 0 && x.min(why) < too_large) continue;
      if (too_large > 0) why.because_at_least(x, too_large);
      why.because_at_most(result_, too_large * too_large - 1);
      return true;
    }
    const int128 too_small = square_root(result_.min(why) - 1);
    if (std::max(-x_.min(why), x_.max(why)) > too_small) return false;
    for (const view& x : {x_, -x_}) why.because_at_most(x, too_small);
    why.because_at_least(result_, too_small * too_small + 1);
    return true;
  }

 private:
  view x_;
  view result_;
};

}  // namespace backtrack::cp::detail
