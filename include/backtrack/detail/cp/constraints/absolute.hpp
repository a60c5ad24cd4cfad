// abs(x).
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>
#include "backtrack/detail/cp/constraints/equal.hpp"

#include "backtrack/detail/cp/formulas/operation.hpp"

namespace backtrack::cp::detail {

class absolute_propagator final : public propagator {
 public:
  absolute_propagator(const store& s, view x, view result)
      : x_{x},
        result_{result},
        by_values_{are_moderate(s, {x, result}) && !s.is_wide(x.id) && !s.is_wide(result.id)} {
    subscribe(s, views{x, result}, by_values_ ? event::any : event::bounds);
    is_idempotent = by_values_;
  }

  bool propagate(store& s) const override { return by_values_ ? prune_values(s) : prune_bounds(s); }

  bool explain(explanation& why) const override {
    for (const view& x : {x_, -x_}) {
      if (x.min(why) > result_.max(why)) {
        why.because_apart(result_, x);
        return true;
      }
    }
    if (x_.is_fixed(why)) {
      why.because_bounds(x_);
      why.because_not(result_, std::abs(x_.min(why)));
      return !result_.contains(why, std::abs(x_.min(why)));
    }
    return explain_disjoint(why, x_, result_) && explain_disjoint(why, -x_, result_);
  }

 private:
  hull magnitudes(const store& s) const {
    return {std::max({integer{0}, x_.min(s), -x_.max(s)}), std::max(-x_.min(s), x_.max(s))};
  }

  bool prune_values(store& s) const {
    const hull range = magnitudes(s);
    if (!result_.keep_within(s, range)) return false;
    for (auto from = static_cast<integer>(range.min); from <= range.max; from += 64) {
      const word differing = (x_.values(s, from) | (-x_).values(s, from)) ^ result_.values(s, from);
      if (differing != 0 &&
          !(result_.remove_values(s, from, differing) && x_.remove_values(s, from, differing) &&
            (-x_).remove_values(s, from, differing)))
        return false;
    }
    return true;
  }

  bool prune_bounds(store& s) const {
    if (!result_.keep_within(s, magnitudes(s))) return false;
    const integer least = result_.min(s);
    const integer most = result_.max(s);
    return x_.keep_between(s, x_.min(s) > -least ? least : -most,
                           x_.max(s) < least ? -least : most);
  }

  view x_;
  view result_;
  bool by_values_;
};

class absolute final : public operation {
 public:
  absolute() : operation{"abs", 6} {}

  hull range(const formulas& operands) const override {
    const hull x = operands[0]->range();
    return {std::max({int128{0}, x.min, -x.max}), std::max(-x.min, x.max)};
  }
  int128 compute(const formula& /*whole*/, std::span<integer> x) const override {
    return magnitude(x[0]);
  }
  propagator_ptr define(store& s, views x, view result) const override {
    return std::make_unique<absolute_propagator>(s, x[0], result);
  }
};

}  // namespace backtrack::cp::detail
