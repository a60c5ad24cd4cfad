// Probabilities, counts modulo a prime and generating functions.
#pragma once

#include <algorithm>
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/weighted_count.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// Over all solutions, the sum of the product of `weight(move)` along each one's path. The type of
/// a weight needs `T(0)`, `T(1)`, `+` and `*`; built-in integers give a `big_count`. Uses `key`,
/// and keeps to one thread, so that rounding doesn't vary.
template <detail::offered_problem P, detail::offered_function Weight>
auto weighted_count(const P& p, Weight weight, options settings = {}) {
  constexpr bool is_suitable = !problem<P> || detail::move_weight_for<Weight, P>;
  static_assert(is_suitable,
                "backtrack: the weight given to weighted_count must be `T weight(move)`, where T "
                "has T(0), T(1), + and *.");
  settings.threads = std::min(settings.threads == all_cores ? 1 : settings.threads, 1);
  return detail::if_sound<detail::demands{.is_met = is_suitable}>(
      p, [&](auto& sound) { return detail::count_weighted(sound, weight, settings); });
}

}  // namespace backtrack
