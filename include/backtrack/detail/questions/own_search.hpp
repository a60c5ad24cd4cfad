// The calls that a constraint model answers by searches of its own. `cp/questions` defines them.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>

#include "backtrack/detail/questions/improving.hpp"

namespace backtrack::detail {

/// Whether the question is about the whole tree, and may be answered in any way.
inline bool allows_race(const options& settings) {
  return settings.shard.of == 1 && !settings.depth_limit && settings.engine == engine::automatic;
}

/// Whether nothing needs the walker's pieces either.
inline bool allows_own_search(const options& settings) {
  return settings.checkpoint.file.empty() && allows_race(settings);
}

/// Whether a call on a problem, run in this way, can take the problem's own search.
template <class P, class Run = decltype(&run_search)>
concept has_own_search = library_problem<P> && std::same_as<Run, decltype(&run_search)>;

/// `first`, `minimize` or `maximize`. With a seed it stands for `restarts`.
template <objective_sense Sense, library_problem P>
optimum<P> search_own_way(const P& p, const options& settings, const aim<P>& target,
                          std::optional<std::uint64_t> seed = {}, double gap = 0);

/// Runs one of those on the walker, with clause learning beside it.
template <library_problem P, objective_sense Sense>
search_summary race_with_learning(best_solution_question<P, Sense>& asked, worker& callers_worker,
                                  const any_search_driver& run);

/// `answer` for such a question. A constraint model gets that race.
template <typed_question Question, search_driver Run>
auto answer_best(Question asked, Run run) {
  typename Question::worker_type callers_worker{asked};
  if constexpr (library_problem<std::remove_cvref_t<decltype(asked.subject)>>) {
    if (allows_race(asked.settings))
      return asked.finish(race_with_learning(asked, callers_worker, run));
  }
  return asked.finish(run(asked, callers_worker));
}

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
