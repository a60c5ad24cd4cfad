// The questions on a cluster. Every rank of the communicator makes the same call with the same
// problem and options, and gets the same result; if they differ, all throw std::invalid_argument.
// Only the calling thread uses MPI, so
// MPI_THREAD_FUNNELED is enough. `threads` and `memory_limit` are for each rank; rank 0 keeps the
// checkpoint and calls `on_progress`. An exception on one rank ends the call on all.
#pragma once

#include <concepts>
#include <optional>

#include "backtrack/count.hpp"
#include "backtrack/detail/mpi/cluster_search.hpp"
#include "backtrack/first.hpp"
#include "backtrack/optimize.hpp"
#include "backtrack/sum.hpp"

namespace backtrack {
namespace detail {

/// Calls `ask(run)` with a driver for the cluster, if `P` is sound. Each rank has chosen its own
/// engine, and all report rank 0's.
template <std::move_constructible T, offered_problem P, bool NeedsCost, offered_function Ask>
result<T> ask_cluster(MPI_Comm ranks, Ask ask) {
  if constexpr (sound<decltype(diagnose<P, NeedsCost>())>) {
    channel link{ranks};
    result<T> found =
        ask([&](question& asked, worker& own) { return run_on_cluster(link, asked, own); });
    link.broadcast_value(found.stats.used);
    return found;
  } else {
    return not_compiled<result<T>>();
  }
}

}  // namespace detail

namespace mpi {

/// `backtrack::count` on all ranks.
template <detail::offered_problem P>
result<big_count> count(MPI_Comm ranks, const P& p, const options& settings = {}) {
  return detail::ask_cluster<big_count, P, false>(
      ranks, [&](auto run) { return detail::count_solutions(p, settings, run); });
}

/// `backtrack::sum` on all ranks.
template <detail::offered_problem P, detail::offered_function Weight>
result<big_count> sum(MPI_Comm ranks, const P& p, Weight weight, const options& settings = {}) {
  return detail::ask_cluster<big_count, P, false>(ranks, [&](auto run) {
    return detail::answer(detail::sum_question<P, Weight>{p, weight, settings}, run);
  });
}

/// `backtrack::first` on all ranks.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> first(MPI_Comm ranks, const P& p, const options& settings = {}) {
  return detail::ask_cluster<std::optional<state_t<P>>, P, false>(
      ranks, [&](auto run) { return detail::find_first(p, settings, run); });
}

/// `backtrack::minimize` on all ranks. Each rank's `on_better` sees the improvements that reach it.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> minimize(MPI_Comm ranks, const P& p, const options& settings = {},
                                           const aim<P>& target = {}) {
  return detail::ask_cluster<std::optional<state_t<P>>, P, true>(ranks, [&](auto run) {
    return detail::answer(detail::minimize_question<P>{p, settings, target}, run);
  });
}

/// `backtrack::maximize` on all ranks.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> maximize(MPI_Comm ranks, const P& p, const options& settings = {},
                                           const aim<P>& target = {}) {
  return detail::ask_cluster<std::optional<state_t<P>>, P, true>(ranks, [&](auto run) {
    return detail::answer(detail::maximize_question<P>{p, settings, target}, run);
  });
}

}  // namespace mpi
}  // namespace backtrack
