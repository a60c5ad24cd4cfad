// The usual candidates.
#pragma once

#include <concepts>
#include <limits>
#include <range/v3/view/iota.hpp>
#include <stdexcept>
#include "backtrack/detail/support/comparison.hpp"

namespace backtrack {

/// The numbers from `from` to before `to`, as a range-v3 view of `from`'s type. It is empty if
/// `from >= to`. Throws std::out_of_range if `to` is too high for that type.
template <std::integral Integer, std::integral End>
constexpr auto integers(Integer from, End to) {
  if (detail::is_less(std::numeric_limits<Integer>::max(), to))
    throw std::out_of_range{
        "backtrack: the end given to integers doesn't fit the type of its start"};
  return ::ranges::iota_view<Integer, Integer>{
      from, detail::is_less(from, to) ? static_cast<Integer>(to) : from};
}

}  // namespace backtrack
