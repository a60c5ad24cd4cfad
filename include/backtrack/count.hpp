// How many solutions there are.
#pragma once

#include "backtrack/big_count.hpp"
#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/count.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The number of solutions, exact at any size. Uses `key` if the problem has one.
template <detail::offered_problem P>
result<big_count> count(const P& p, const options& settings = {}) {
  return detail::if_sound(p, [&](auto& sound) { return detail::count_solutions(sound, settings); });
}

}  // namespace backtrack
