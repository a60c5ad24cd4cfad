// Conditions from expressions, and from other conditions.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
namespace detail {

inline condition relate(operation what, const list& operands, bool negated = false) {
  return condition{guarded(make_plain(what, operands.formulas()), negated)};
}

template <class A, class B>
concept has_a_condition = std::same_as<A, condition> || std::same_as<B, condition>;

template <class>
using value_for = std::int64_t;

template <class F, class... Arguments>
concept test_of = requires(const F& f, value_for<Arguments>... values) {
  static_cast<bool>(f(std::move(values)...));
};

}  // namespace detail

inline condition operator==(const expression& a, const expression& b) {
  return detail::relate(detail::operation::equal, {a, b});
}
inline condition operator!=(const expression& a, const expression& b) {
  return detail::relate(detail::operation::equal, {a, b}, true);
}
inline condition operator<=(const expression& a, const expression& b) {
  return detail::relate(detail::operation::at_most, {a, b});
}
inline condition operator>(const expression& a, const expression& b) {
  return detail::relate(detail::operation::at_most, {a, b}, true);
}
inline condition operator>=(const expression& a, const expression& b) { return b <= a; }
inline condition operator<(const expression& a, const expression& b) { return b > a; }

// The compiler shows the line of a deleted function, and so its comment.
template <class A, detail::has_a_condition<A> B>
void operator<(const A&, const B&) = delete;  // write `a < b && b < c`, not `a < b < c`
template <class A, detail::has_a_condition<A> B>
void operator<=(const A&, const B&) = delete;  // write `a <= b && b <= c`, not `a <= b <= c`
template <class A, detail::has_a_condition<A> B>
void operator>(const A&, const B&) = delete;  // write `a > b && b > c`, not `a > b > c`
template <class A, detail::has_a_condition<A> B>
void operator>=(const A&, const B&) = delete;  // write `a >= b && b >= c`, not `a >= b >= c`

inline condition operator!(const condition& a) {
  return detail::relate(detail::operation::negation, {a});
}
inline condition operator&&(const condition& a, const condition& b) {
  return detail::relate(detail::operation::conjunction, {a, b});
}
inline condition operator||(const condition& a, const condition& b) {
  return detail::relate(detail::operation::disjunction, {a, b});
}

/// If `a` holds, then so does `b`.
inline condition implies(const condition& a, const condition& b) { return !a || b; }

/// No two of the items are equal.
inline condition all_different(const list& items) {
  return condition{detail::make_all_different(items.formulas())};
}

/// The items have the values of one of the rows.
inline condition table(const list& items, std::vector<std::vector<int>> rows) {
  return condition{detail::make_table(items.formulas(), std::move(rows))};
}

/// `f` returns true for the values of the arguments. It must be pure, runs on many threads, and may
/// see values that other requirements forbid.
template <std::move_constructible F, std::convertible_to<expression>... Arguments>
condition holds(F f, const Arguments&... arguments) {
  static_assert(detail::test_of<F, Arguments...>,
                "backtrack: the function given to `holds` must be const, take a std::int64_t for "
                "each expression, and return bool.");
  detail::value_test test;
  if constexpr (detail::test_of<F, Arguments...>) {
    test = [shared = std::make_shared<const F>(std::move(f))](std::span<std::int64_t> values) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return static_cast<bool>((*shared)(std::int64_t{values[I]}...));
      }(std::index_sequence_for<Arguments...>{});
    };
  }
  return condition{detail::make_tested(detail::operation::holds,
                                       {expression{arguments}.formula()...}, std::move(test))};
}

}  // namespace backtrack::cp
