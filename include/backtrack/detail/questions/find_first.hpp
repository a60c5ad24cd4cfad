// Which search answers `first`.
#pragma once

#include <concepts>
#include <optional>

#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/questions/shortest.hpp"

namespace backtrack::detail {

/// Where moves run in a circle, a depth-first search never returns, and `shortest` takes over.
template <has_key P>
result<std::optional<state_t<P>>> first_or_shortest(const P& p, const options& settings) {
  pass_driver passes{settings};
  {
    first_question<P, dead_end_cache<P>> asked{p, settings, /*survives_circles=*/true};
    result<std::optional<state_t<P>>> found =
        passes.run([&](const options& /*all*/) { return answer(asked); });
    if (found.why != outcome::memory_limit || !asked.runs_in_a_circle) return found;
  }
  return find_shortest(p, passes);
}

template <problem P, search_driver Run = decltype(&run_search)>
result<std::optional<state_t<P>>> find_first(const P& p, const options& settings,
                                             Run run = run_search) {
  if constexpr (has_own_search<P, Run>) {
    if (allows_own_search(settings)) return search_own_way<objective_sense::none>(p, settings, {});
  }
  if constexpr (has_key<P> && std::same_as<Run, decltype(&run_search)>) {
    if (settings.checkpoint.file.empty() && settings.shard.of == 1 &&
        settings.engine != engine::simd)
      return first_or_shortest(p, settings);
  }
  return walk_to_first(p, settings, run);
}

}  // namespace backtrack::detail
