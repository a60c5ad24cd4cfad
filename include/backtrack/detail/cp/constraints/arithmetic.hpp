// x * y, x / y and x % y.
#pragma once

#include <array>
#include <concepts>
#include <memory>
#include <span>
#include <utility>

#include "backtrack/detail/cp/formulas/make_formula.hpp"

namespace backtrack::cp::detail {

// Dividing by zero gives 0 here. The condition around the division is made false elsewhere.

constexpr integer quotient_of(integer a, integer b) { return b == 0 ? 0 : a / b; }
constexpr integer remainder_of(integer a, integer b) { return b == 0 ? 0 : a % b; }

constexpr hull hull_of_quotients(const hull& a, const hull& b) {
  hull made;
  for (const int128 divisor : {b.min, int128{-1}, int128{0}, int128{1}, b.max}) {
    if (divisor < b.min || divisor > b.max) continue;
    for (const int128 end : {a.min, a.max})
      made.include(quotient_of(clamped(end), clamped(divisor)));
  }
  return made;
}

constexpr hull hull_of_remainders(const hull& a, const hull& b) {
  const integer divisor = clamped(std::max(magnitude(b.min), magnitude(b.max)));
  const integer low = clamped(a.min);
  const integer high = clamped(a.max);
  if (divisor == 0) return {0, 0};
  if (b.min == b.max && low / divisor == high / divisor) return {low % divisor, high % divisor};
  return {std::clamp<integer>(low, 1 - divisor, 0), std::clamp<integer>(high, 0, divisor - 1)};
}

/// `of` computes it, and `prune_bounds` reasons on the bounds of the operands and the result.
template <class Operator>
concept binary_operator = requires(store& s, const view& v, integer value, hull range) {
  { Operator::code } -> std::convertible_to<word>;
  { Operator::of(value, value) } -> std::same_as<int128>;
  { Operator::range(range, range) } -> std::same_as<hull>;
  { Operator::prune_bounds(s, v, v, v) } -> std::same_as<bool>;
};

struct times {
  static constexpr word code = 3;
  static int128 of(integer a, integer b) { return int128{a} * b; }
  static hull range(const hull& a, const hull& b) { return hull_of_products(a, b); }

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
        const bool is_rounded = end % divisor != 0;
        const bool is_positive = (end < 0) == (divisor < 0);
        low = std::min(low, end / divisor + (is_rounded && is_positive ? 1 : 0));
        high = std::max(high, end / divisor - (is_rounded && !is_positive ? 1 : 0));
      }
    }
    return x.keep_between(s, low, high);
  }
};

struct divided_by {
  static constexpr word code = 4;
  static int128 of(integer a, integer b) { return quotient_of(a, b); }
  static hull range(const hull& a, const hull& b) { return hull_of_quotients(a, b); }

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
  static constexpr word code = 5;
  static int128 of(integer a, integer b) { return remainder_of(a, b); }
  static hull range(const hull& a, const hull& b) { return hull_of_remainders(a, b); }

  static bool prune_bounds(store& s, const view& x, const view& y, const view& result) {
    return result.keep_within(s, hull_of_remainders(x.range(s), y.range(s)));
  }
};

template <binary_operator Operator>
class arithmetic_propagator final : public propagator {
 public:
  arithmetic_propagator(const store& s, view x, view y, view result)
      : operands_{x, y}, result_{result} {
    subscribe(s, views{x, y, result}, event::any);
    for (const view& each : operands_)
      extra_effort += s.is_wide(each.id) ? 16 : 16 + s.size(each.id);
  }

  bool propagate(store& s) const override {
    const view& x = operands_[0];
    const view& y = operands_[1];
    if (!Operator::prune_bounds(s, x, y, result_)) return false;
    const std::optional<variable_id> open = last_open(s, operands_);
    if (!open || s.is_interval(*open) || (s.learns() && !s[*open].is_small())) return true;

    hull results;
    const auto has_result = [&](integer value) {
      const auto result = static_cast<integer>(Operator::of(
          x.id == *open ? x.of(value) : x.min(s), y.id == *open ? y.of(value) : y.min(s)));
      if (!result_.contains(s, result)) return false;
      results.include(result);
      return true;
    };
    return s.keep_if(*open, has_result) && result_.keep_within(s, results);
  }

  /// It leaves out each bound of an operand that it can do without.
  bool explain(explanation& why) const override {
    std::array known{operands_[0].range(why), operands_[1].range(why)};
    const auto results = [&] { return Operator::range(known[0], known[1]); };
    const bool is_above = results().min > result_.max(why);
    const auto misses = [&] {
      return is_above ? results().min > result_.max(why) : results().max < result_.min(why);
    };
    if (!misses()) return false;
    for (std::size_t i = 0; i < 2; ++i) {
      for (int128 hull::* end : {&hull::min, &hull::max}) {
        const int128 tight = std::exchange(known[i].*end, operands_[i].range(why.root).*end);
        if (why.is_supposed(operands_[i]) || !misses()) known[i].*end = tight;
      }
      why.because_at_least(operands_[i], known[i].min);
      why.because_at_most(operands_[i], known[i].max);
    }
    is_above ? why.because_at_most(result_, results().min - 1)
             : why.because_at_least(result_, results().max + 1);
    return true;
  }

 private:
  std::array<view, 2> operands_;
  view result_;
};

template <binary_operator Operator>
class arithmetic final : public operation {
 public:
  arithmetic() : operation{Operator::code} {}

  hull range(const formulas& x) const override {
    return Operator::range(x[0]->range(), x[1]->range());
  }
  int128 compute(const formula& /*whole*/, std::span<integer> x) const override {
    return Operator::of(x[0], x[1]);
  }
  formulas preconditions(const formulas& x) const override {
    if (std::same_as<Operator, times> || x[1]->min > 0 || x[1]->max < 0) return {};
    return {make_total(kind::negation, {make_total(kind::equal, {x[1], make_constant(0)})})};
  }
  propagator_ptr define(store& s, views x, view result) const override {
    return std::make_unique<arithmetic_propagator<Operator>>(s, x[0], x[1], result);
  }
};

}  // namespace backtrack::cp::detail
