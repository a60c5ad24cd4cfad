// x * y, x / y and x % y.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/constraints/extremum.hpp"
#include "backtrack/detail/cp/constraints/square.hpp"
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
  static constexpr const char* name = "*";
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
  static constexpr const char* name = "/";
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
  static constexpr const char* name = "%";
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

  /// A product of factors that are not negative lies between multiples of the one that varies more.
  std::optional<inequality> inequality_for(explanation& why, variable_id id,
                                           bool raises_min) const override {
    const auto width = [&](const view& x) { return int128{x.max(why)} - x.min(why); };
    const bool swaps = width(operands_[0]) > width(operands_[1]);
    const view& factor = operands_[swaps ? 1 : 0];
    const view& other = operands_[swaps ? 0 : 1];
    if (!std::same_as<Operator, times> || other.min(why) < 0 || factor.min(why) < 0 ||
        factor.max(why) > INT32_MAX || id == factor.id)
      return std::nullopt;
    const bool is_at_least =
        id == result_.id ? raises_min != result_.negated : raises_min == other.negated;
    const int128 sign = is_at_least ? 1 : -1;
    const int128 multiple = is_at_least ? factor.min(why) : factor.max(why);
    why.because_at_least(other, 0);
    is_at_least ? why.because_at_least(factor, multiple) : why.because_at_most(factor, multiple);
    return inequality{{{(other.negated ? -sign : sign) * multiple, other.id},
                       {result_.negated ? sign : -sign, result_.id}},
                      sign * (multiple * other.offset - result_.offset)};
  }

 private:
  std::array<view, 2> operands_;
  view result_;
};

template <binary_operator Operator>
class arithmetic final : public operation {
 public:
  arithmetic() : operation{Operator::name, Operator::code} {}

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

  /// `x == x / y * y + x % y`, and the remainder is less than the divisor.
  formulas consequences(const formulas& operands) const override {
    const formula_ptr& x = operands[0];
    const formula_ptr& y = operands[1];
    if (std::same_as<Operator, times> || (std::same_as<Operator, divided_by> && y->is_fixed()) ||
        int128{x->max} - x->min < 64)
      return {};
    const formula_ptr rest = apply<modulo>(operands);
    const formulas factors{apply<divided_by>(operands), y};
    const formula_ptr product =
        y->is_fixed() ? make_total(kind::multiple, factors) : apply<times>(factors);
    formulas all;
    if (std::same_as<Operator, modulo>)
      all.push_back(make_total(kind::equal, {x, make_total(kind::sum, {product, rest})}));
    const formula_ptr one = make_constant(1);
    all.push_back(make_total(kind::at_most, {make_total(kind::sum, {rest, one}), y}));
    if (y->min <= 0)
      all.back() = make_total(kind::disjunction,
                              {make_total(kind::at_most, {y, make_constant(0)}), all.back()});
    if (all.size() == 2 && y->min <= 0 && y->max >= 0)
      all[0] =
          make_total(kind::disjunction, {make_total(kind::equal, {y, make_constant(0)}), all[0]});
    std::erase_if(all, [](const formula_ptr& each) { return each->may_overflow; });
    return all;
  }

  /// A product of Booleans is their minimum.
  bool encode(encoder& to, const views& x, view result) const override {
    const store& s = to.domains();
    if (!std::same_as<Operator, times>) return false;
    if (range_of(s, x).min == 0 && range_of(s, x).max == 1)
      return encode_maximum(to, {-x[0], -x[1]}, -result);
    if (x[0] == x[1]) to.add_propagator(std::make_unique<square_propagator>(s, x[0], result));
    return x[0] == x[1] && !s[x[0].id].is_small();
  }

 private:
  template <binary_operator Other>
  static formula_ptr apply(const formulas& operands) {
    return make_total(std::make_shared<const arithmetic<Other>>(), operands);
  }
};

}  // namespace backtrack::cp::detail
