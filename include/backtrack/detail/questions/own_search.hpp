// The calls that a constraint model answers by searches of its own. `cp/questions` defines them.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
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
                          std::optional<std::uint64_t> seed = {}, double gap = 0);

/// Whether so few solutions are wanted that they can be found one by one, in any order.
inline bool wants_few(const options& settings) {
  const std::uint64_t limit = settings.solution_limit.value_or(0);
  return limit > 0 && limit <= 16;
}

/// Does that. The consumer may be empty, and returns false to stop.
template <library_problem P>
result<std::uint64_t> list_few(const P& p, const options& settings, const char* name,
                               std::function<bool(const state_t<P>&)> consumer);

}  // namespace backtrack::detail
