// Conditions from expressions, and from other conditions.
#pragma once

#include <concepts>
#include <utility>
#include <vector>

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
namespace detail {

inline condition relate(kind what, formulas operands, bool negated = false) {
  return condition{guarded(make_plain(what, std::move(operands)), negated)};
}

template <class A, class B>
concept has_a_condition = std::same_as<A, condition> || std::same_as<B, condition>;

template <class T>
concept unknown = std::derived_from<T, variable> || std::same_as<T, expression>;

template <class Range>
concept list_of_unknowns = unknown<typename Range::value_type> && range_of_expressions<Range>;

}  // namespace detail

inline condition operator==(const expression& a, const expression& b) {
  return detail::relate(detail::kind::equal, {a.formula(), b.formula()});
}
inline condition operator!=(const expression& a, const expression& b) {
  return detail::relate(detail::kind::equal, {a.formula(), b.formula()}, true);
}
inline condition operator<=(const expression& a, const expression& b) {
  return detail::relate(detail::kind::at_most, {a.formula(), b.formula()});
}
inline condition operator>(const expression& a, const expression& b) {
  return detail::relate(detail::kind::at_most, {a.formula(), b.formula()}, true);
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

template <detail::unknown T, class A>
bool operator==(const std::vector<T, A>&, const std::vector<T, A>&) = delete;  // compare each item
template <detail::list_of_unknowns A, detail::list_of_unknowns B>
void operator<(const A&, const B&) = delete;  // for two lists, write `cp::lex_less(a, b)`
template <detail::list_of_unknowns A, detail::list_of_unknowns B>
void operator<=(const A&, const B&) = delete;  // for two lists, write `cp::lex_less_equal(a, b)`
template <detail::list_of_unknowns A, detail::list_of_unknowns B>
void operator>(const A&, const B&) = delete;  // for two lists, write `cp::lex_less(b, a)`
template <detail::list_of_unknowns A, detail::list_of_unknowns B>
void operator>=(const A&, const B&) = delete;  // for two lists, write `cp::lex_less_equal(b, a)`
void operator&(const condition&, const condition&) = delete;  // conditions join with `&&`
void operator|(const condition&, const condition&) = delete;  // conditions join with `||`

inline condition operator!(const condition& a) {
  return detail::relate(detail::kind::negation, {a.formula()});
}
inline condition operator&&(const condition& a, const condition& b) {
  return detail::relate(detail::kind::conjunction, {a.formula(), b.formula()});
}
inline condition operator||(const condition& a, const condition& b) {
  return detail::relate(detail::kind::disjunction, {a.formula(), b.formula()});
}

inline condition operator^(const condition& a, const condition& b) { return a != b; }

/// If `a` holds, then so does `b`.
inline condition implies(const condition& a, const condition& b) { return !a || b; }

}  // namespace backtrack::cp
