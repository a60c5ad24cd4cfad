// Tables of counts.
#pragma once

#include <map>
#include <vector>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/count_by.hpp"
#include "backtrack/detail/questions/count_by_depth.hpp"

namespace backtrack {

/// The total of the integer `weight(state)` over the solutions, for each value of `group(state)`
/// that occurs. Both run on several threads at once. It ignores `key`.
template <detail::offered_problem P, detail::offered_function Group,
          detail::offered_function Weight>
  requires(!std::same_as<Weight, options>)
auto count_by(const P& p, Group group, Weight weight, const options& settings = {}) {
  constexpr bool has_group = detail::grouping_for<Group, P>;
  constexpr bool has_weight = detail::weight_for<Weight, P>;
  static_assert(has_group,
                "backtrack: the group given to count_by must be `value group(const state&)`, whose "
                "value has <.");
  static_assert(has_weight,
                "backtrack: the weight given to count_by must be `integer weight(const state&)`.");
  return detail::if_sound<detail::demands{.is_met = has_group && has_weight}>(p, [&](auto& sound) {
    return detail::answer(detail::count_by_question{sound, group, weight, settings});
  });
}

/// The number of solutions in each group, as a `result<std::map<G, big_count>>`.
template <detail::offered_problem P, detail::offered_function Group>
auto count_by(const P& p, Group group, const options& settings = {}) {
  return backtrack::count_by(p, group, detail::each_once{}, settings);
}

/// The number of solutions at each depth, up to the deepest that has one. Uses `key`.
template <detail::offered_problem P>
result<std::vector<big_count>> count_by_depth(const P& p, const options& settings = {}) {
  return detail::if_sound(p, [&](auto& sound) {
    return detail::answer_with_layers(detail::count_by_depth_question{sound, settings});
  });
}

}  // namespace backtrack
