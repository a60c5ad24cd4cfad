// Iterating as a range-based `for` does, which asks less of a type than std::ranges::range.
#pragma once

#include <iterator>
#include <type_traits>
#include <utility>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack::detail {
namespace iteration {

using std::begin;
using std::end;

template <class Range>
concept iterable = requires(Range& range, decltype(begin(std::declval<Range&>())) position) {
  static_cast<bool>(position != end(range));
  *position;
  ++position;
};

template <iterable Range>
constexpr auto begin_of(Range& range) {
  return begin(range);
}

template <iterable Range>
constexpr auto end_of(Range& range) {
  return end(range);
}

}  // namespace iteration

using iteration::begin_of;
using iteration::end_of;
using iteration::iterable;

template <iterable Range>
using iterator_of = decltype(detail::begin_of(std::declval<Range&>()));

template <iterable Range>
using sentinel_of = decltype(detail::end_of(std::declval<Range&>()));

/// An element as a value of its own, also where the range hands out proxies.
template <iterable Range>
struct element {
  using type = std::remove_cvref_t<decltype(*std::declval<iterator_of<Range>&>())>;
};

template <iterable Range>
  requires std::indirectly_readable<iterator_of<Range>>
struct element<Range> {
  using type = std::iter_value_t<iterator_of<Range>>;
};

}  // namespace backtrack::detail
