// `<` for costs and bounds. Between numbers of two types the built-in one converts first, and then
// finds that 3U < -1 and that 16777217 is not above 16777216.0F.
#pragma once

#include <chrono>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ratio>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>

#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

template <class T>
concept number = machine_integer<T> || std::floating_point<T>;

template <class A, class B>
concept ordered_with = requires(const A& a, const B& b) { static_cast<bool>(a < b); };

template <machine_integer Integer, std::floating_point Float>
constexpr std::partial_ordering compare_exactly(Integer integer, Float real) {
  using wide = std::common_type_t<Float, double>;
  using limits = std::numeric_limits<Integer>;
  const auto rounded = static_cast<wide>(integer);
  if (limits::digits <= std::numeric_limits<wide>::digits || rounded != real)
    return rounded <=> real;
  // Rounding has made them equal, so `real` is whole, and at most one beyond the integer's range.
  constexpr Integer half_of_range = limits::max() / 2 + 1;
  if (rounded == 2 * static_cast<wide>(half_of_range)) return std::partial_ordering::less;
  return integer <=> static_cast<Integer>(real);
}

/// Whether `a` is mathematically less than `b`. Other types than numbers, and durations and tuples
/// of them, have their own `<`.
template <class A, class B>
  requires ordered_with<A, B>
constexpr bool is_less(const A& a, const B& b) {
  if constexpr (machine_integer<A> && machine_integer<B> && !std::same_as<A, B>) {
    using bits = std::conditional_t<sizeof(A) <= 8 && sizeof(B) <= 8, std::uint64_t, uint128>;
    return (a < A{}) != (b < B{}) ? a < A{} : static_cast<bits>(a) < static_cast<bits>(b);
  } else if constexpr (machine_integer<A> && std::floating_point<B>) {
    return std::is_lt(compare_exactly(a, b));
  } else if constexpr (std::floating_point<A> && machine_integer<B>) {
    return std::is_gt(compare_exactly(b, a));
  } else {
    return static_cast<bool>(a < b);
  }
}

template <number A, std::intmax_t... UnitA, number B, std::intmax_t... UnitB>
constexpr bool is_less(const std::chrono::duration<A, std::ratio<UnitA...>>& a,
                       const std::chrono::duration<B, std::ratio<UnitB...>>& b) {
  using scale = std::ratio_divide<std::ratio<UnitA...>, std::ratio<UnitB...>>;
  if constexpr (scale::num == scale::den) {
    return is_less(a.count(), b.count());
  } else {
    using wide_a = std::conditional_t<machine_integer<A>, int128, long double>;
    using wide_b = std::conditional_t<machine_integer<B>, int128, long double>;
    return is_less(wide_a{a.count()} * scale::num, wide_b{b.count()} * scale::den);
  }
}

template <std::size_t From = 0, class... A, class... B>
  requires(!std::same_as<std::tuple<A...>, std::tuple<B...>> && (ordered_with<A, B> && ...))
constexpr bool is_less(const std::tuple<A...>& a, const std::tuple<B...>& b) {
  if constexpr (From < sizeof...(A)) {
    if (is_less(std::get<From>(a), std::get<From>(b))) return true;
    return !is_less(std::get<From>(b), std::get<From>(a)) && is_less<From + 1>(a, b);
  }
  return false;
}

/// Whether `value` is a NaN, or has one where it decides the order.
template <class T>
  requires ordered_with<T, T>
constexpr bool is_nan(const T& value) {
  if constexpr (requires {
                  { value <=> value } -> std::same_as<std::partial_ordering>;
                }) {
    const T& same = value;
    return (value <=> same) == std::partial_ordering::unordered;
  }
  return false;
}

/// A NaN is neither better nor worse than anything, so the answer would depend on timing.
struct not_a_number : std::domain_error {
  explicit not_a_number(const char* name)
      : std::domain_error{std::string{"backtrack: `"} + name + "` returned a NaN"}, member{name} {}

  const char* member;
};

/// Passes on what the problem's `member` has returned.
template <class T>
  requires ordered_with<T, T>
T without_nan(T value, const char* member) {
  if (is_nan(value)) [[unlikely]]
    throw not_a_number{member};
  return value;
}

}  // namespace backtrack::detail
