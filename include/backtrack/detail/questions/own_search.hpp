// The calls that a constraint model answers by searches of its own. `cp/questions` defines them.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include "backtrack/detail/questions/improving.hpp"

namespace backtrack::detail {

/// Whether nothing asks for the walker's tree.
inline bool allows_own_search(const options& settings) {
  return settings.checkpoint.file.empty() && settings.shard.of == 1 && !settings.depth_limit &&
         settings.engine == engine::automatic;
}

/// Whether a call on a problem, run in this way, can take the problem's own search.
template <class P, class Run = decltype(&run_search)>
concept has_own_search = library_problem<P> && std::same_as<Run, decltype(&run_search)>;

/// `first`, `minimize` or `maximize`. With a seed it stands for `restarts`.
template <objective_sense Sense, library_problem P>
optimum<P> search_own_way(const P& p, const options& settings, const aim<P>& target,
                          std::optional<std::uint64_t> seed = {});

}  // namespace backtrack::detail
