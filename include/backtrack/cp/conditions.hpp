// Conditions from expressions, and from other conditions.
#pragma once

#include <concepts>
#include <vector>

#include "backtrack/cp/expression.hpp"

namespace backtrack::cp {
namespace detail {

template <class A, class B>
concept has_a_condition = std::same_as<A, condition> || std::same_as<B, condition>;

template <class T>
concept truth_value = std::same_as<T, bool> || std::same_as<T, std::vector<bool>::reference>;

template <class T>
concept stated_condition = std::same_as<T, condition> || std::same_as<T, boolean>;

template <class T>
concept unknown = std::derived_from<T, variable> || std::same_as<T, expression>;

template <class Range>
concept list_of_unknowns = unknown<typename Range::value_type> && range_of_expressions<Range>;

}  // namespace detail

BACKTRACK_CP_COMPILED condition operator==(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED condition operator!=(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED condition operator<=(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED condition operator>(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED condition operator>=(const expression& a, const expression& b);
BACKTRACK_CP_COMPILED condition operator<(const expression& a, const expression& b);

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

BACKTRACK_CP_COMPILED condition operator!(const condition& a);
BACKTRACK_CP_COMPILED condition operator&&(const condition& a, const condition& b);
BACKTRACK_CP_COMPILED condition operator||(const condition& a, const condition& b);

BACKTRACK_CP_COMPILED condition operator^(const condition& a, const condition& b);

// Without these, the built-in operators would compete for a `bool`.
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator&&(const Condition& a, Bool b) {
  return a && condition{static_cast<bool>(b)};
}
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator&&(Bool a, const Condition& b) {
  return condition{static_cast<bool>(a)} && b;
}
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator||(const Condition& a, Bool b) {
  return a || condition{static_cast<bool>(b)};
}
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator||(Bool a, const Condition& b) {
  return condition{static_cast<bool>(a)} || b;
}
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator^(const Condition& a, Bool b) {
  return a ^ condition { static_cast<bool>(b) };
}
template <detail::stated_condition Condition, detail::truth_value Bool>
condition operator^(Bool a, const Condition& b) {
  return condition{static_cast<bool>(a)} ^ b;
}

/// If `a` holds, then so does `b`.
BACKTRACK_CP_COMPILED condition implies(const condition& a, const condition& b);

}  // namespace backtrack::cp
