// Solutions drawn at random.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/sample.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// `how_many` independent and exactly uniform draws, with replacement, fixed by the problem and the
/// seed. Empty if there is no solution, or if the search was cut short. It counts the solutions
/// first, so it is quick where `count` is.
template <detail::offered_problem P>
result<std::vector<state_t<P>>> sample(const P& p, std::size_t how_many, std::uint64_t seed,
                                       const options& settings = {}) {
  return detail::if_sound(
      p, [&](auto& sound) { return detail::draw_sample(sound, how_many, seed, settings); });
}

}  // namespace backtrack
