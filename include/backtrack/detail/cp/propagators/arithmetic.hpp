// result == x * y, x / y or x % y.
#pragma once

#include <array>
#include <concepts>

#include "backtrack/detail/cp/propagator.hpp"

namespace backtrack::cp::detail {

/// `of` computes it, and `prune_bounds` reasons on the bounds of the three.
template <class Operator>
concept binary_operator = requires(store& s, const view& v, integer value) {
  { Operator::of(value, value) } -> std::same_as<integer>;
  { Operator::prune_bounds(s, v, v, v) } -> std::same_as<bool>;
};

struct times {
  static integer of(integer a, integer b) { return a * b; }

  static bool prune_bounds(store& s, const view& x, const view& y, const view& result) {
    hull products = hull_of_products(x.range(s), y.range(s));
    if (x == y) products.min = std::max<int128>(products.min, 0);
    return result.keep_within(s, products) && divide(s, x, y, result) && divide(s, y, x, result);
  }

 private:
  /// Keeps `x` within the quotients. A factor that may be 0 allows any `x`.
  static bool divide(store& s, const view& x, const view& y, const view& result) {
    if (y.contains(s, 0) && result.contains(s, 0)) return true;
    integer low = largest;
    integer high = -largest;
    for (const integer divisor : {y.min(s), integer{-1}, integer{1}, y.max(s)}) {
      if (divisor == 0 || divisor < y.min(s) || divisor > y.max(s)) continue;
      for (const integer end : {result.min(s), result.max(s)}) {
        const bool is_cut = end % divisor != 0;
        const bool is_positive = (end < 0) == (divisor < 0);
        low = std::min(low, end / divisor + (is_cut && is_positive ? 1 : 0));
        high = std::max(high, end / divisor - (is_cut && !is_positive ? 1 : 0));
      }
    }
    return x.keep_between(s, low, high);
  }
};

struct divided_by {
  static integer of(integer a, integer b) { return quotient_of(a, b); }

  static bool prune_bounds(store& s, const view& x, const view& y, const view& result) {
    if (!result.keep_within(s, hull_of_quotients(x.range(s), y.range(s)))) return false;
    if (!y.is_fixed(s) || y.min(s) == 0) return true;
    const int128 step = magnitude(y.min(s));
    const hull steps = (y.min(s) > 0 ? result : -result).range(s);
    return x.keep_within(s, {steps.min * step - (steps.min <= 0 ? step - 1 : 0),
                             steps.max * step + (steps.max >= 0 ? step - 1 : 0)});
  }
};

struct modulo {
  static integer of(integer a, integer b) { return remainder_of(a, b); }

  static bool prune_bounds(store& s, const view& x, const view& y, const view& result) {
    return result.keep_within(s, hull_of_remainders(x.range(s), y.range(s)));
  }
};

template <binary_operator Operator>
class arithmetic final : public propagator {
 public:
  arithmetic(const store& s, view x, view y, view result) : operands_{x, y}, result_{result} {
    subscribe(s, {x, y, result}, event::any);
  }

  bool propagate(store& s) const override {
    const view& x = operands_[0];
    const view& y = operands_[1];
    if (!Operator::prune_bounds(s, x, y, result_)) return false;
    const std::optional<variable_id> open = last_open(s, operands_);
    if (!open || s.is_interval(*open)) return true;

    hull results;
    const auto has_result = [&](integer value) {
      const integer result = Operator::of(x.id == *open ? x.of(value) : x.min(s),
                                          y.id == *open ? y.of(value) : y.min(s));
      if (!result_.contains(s, result)) return false;
      results.include(result);
      return true;
    };
    return s.keep_if(*open, has_result) && result_.keep_within(s, results);
  }

 private:
  std::array<view, 2> operands_;
  view result_;
};

}  // namespace backtrack::cp::detail
