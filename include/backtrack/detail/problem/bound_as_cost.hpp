// A bound of any type as a cost.
#pragma once

#include <chrono>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>

#include "backtrack/detail/problem/objective.hpp"
#include "backtrack/detail/support/fingerprint_hash.hpp"

namespace backtrack::detail {

/// A cost that is beaten by no cost that doesn't beat `bound`, if one can be made. No cost lies
/// between a number and its neighbour in another type, so it may be rounded to either side.
template <std::copyable Cost, objective_sense Sense, rankable<Cost> Bound>
std::optional<Cost> bound_as_cost([[maybe_unused]] const Bound& bound) {
  if constexpr (std::same_as<Bound, Cost>) {
    return bound;
  } else if constexpr (number<Bound> && number<Cost>) {
    using range = std::numeric_limits<Cost>;
    if (!is_less(range::lowest(), bound))
      return range::has_infinity && is_less(bound, range::lowest()) ? Cost(-range::infinity())
                                                                    : range::lowest();
    if (!is_less(bound, range::max()))
      return range::has_infinity && is_less(range::max(), bound) ? range::infinity() : range::max();
    if constexpr (machine_integer<Cost> && std::floating_point<Bound>)
      return static_cast<Cost>(Sense == objective_sense::minimize ? std::ceil(bound)
                                                                  : std::floor(bound));
    return static_cast<Cost>(bound);
  } else if constexpr (duration<Bound> && duration<Cost>) {
    const std::chrono::duration<long double, typename Cost::period> ticks = bound;
    const long double count = ticks.count();
    // Converting may have rounded, so a whole number of ticks is not rounded further inwards.
    const bool whole = machine_integer<typename Cost::rep>;
    const long double safe = !whole                               ? count
                             : Sense == objective_sense::minimize ? std::floor(count)
                                                                  : std::ceil(count);
    const auto made = bound_as_cost<typename Cost::rep, Sense>(safe);
    return made ? std::optional<Cost>{Cost{*made}} : std::nullopt;
  } else if constexpr (!std::same_as<Bound, unbounded> &&
                       std::constructible_from<Cost, const Bound&>) {
    const auto made = static_cast<Cost>(bound);
    return beats<Sense>(bound, made) ? std::nullopt : std::optional<Cost>{made};
  } else {
    return std::nullopt;
  }
}

/// The best of some bounds, as a cost.
template <std::copyable Cost, objective_sense Sense>
struct weakest_bound {
  std::optional<Cost> cost{};  ///< nothing if there were none
  bool is_known = true;        ///< false if one of them is no cost

  template <rankable<Cost> Bound>
  void include(const std::optional<Bound>& bound) {
    if (!bound) return;
    const std::optional<Cost> next = bound_as_cost<Cost, Sense>(*bound);
    is_known = is_known && next;
    if (next && (!cost || beats<Sense>(*next, *cost))) cost = next;
  }
};

/// Makes `best` the better of itself and `value`.
template <objective_sense Sense, std::copyable Value>
void keep_best(std::optional<Value>& best, const Value& value) {
  if (!best || beats<Sense>(value, *best)) best = value;
}

}  // namespace backtrack::detail
