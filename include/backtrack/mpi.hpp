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

/// Calls `ask(p, run)` with a driver for the cluster. Each rank has chosen its own engine, and all
/// report rank 0's.
template <demands Call = demands{}, offered_problem P, offered_function Ask>
auto ask_cluster(MPI_Comm ranks, const P& p, Ask ask) {
  return if_sound<Call>(p, [&](auto& sound) {
    channel link{ranks};
    auto found =
        ask(sound, [&](question& asked, worker& own) { return run_on_cluster(link, asked, own); });
    link.broadcast_value(found.stats.used);
    return found;
  });
}

}  // namespace detail

namespace mpi {

/// `backtrack::count` on all ranks.
template <detail::offered_problem P>
result<big_count> count(MPI_Comm ranks, const P& p, const options& settings = {}) {
  return detail::ask_cluster(ranks, p, [&](auto& sound, auto run) {
    return detail::count_solutions(sound, settings, run);
  });
}

/// `backtrack::sum` on all ranks.
template <detail::offered_problem P, detail::offered_function Weight>
result<big_count> sum(MPI_Comm ranks, const P& p, Weight weight, const options& settings = {}) {
  return detail::ask_cluster(ranks, p, [&](auto& sound, auto run) {
    return detail::answer(detail::sum_question{sound, weight, settings}, run);
  });
}

/// `backtrack::first` on all ranks.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> first(MPI_Comm ranks, const P& p, const options& settings = {}) {
  return detail::ask_cluster(
      ranks, p, [&](auto& sound, auto run) { return detail::find_first(sound, settings, run); });
}

/// `backtrack::minimize` on all ranks. Each rank's `on_better` sees the improvements that reach it.
template <detail::offered_problem P>
optimum<P> minimize(MPI_Comm ranks, const P& p, const options& settings = {},
                    const aim<P>& target = {}) {
  return detail::ask_cluster<detail::needs_cost>(ranks, p, [&](auto& sound, auto run) {
    return detail::find_best<detail::objective_sense::minimize>(sound, settings, target, run);
  });
}

/// `backtrack::maximize` on all ranks.
template <detail::offered_problem P>
optimum<P> maximize(MPI_Comm ranks, const P& p, const options& settings = {},
                    const aim<P>& target = {}) {
  return detail::ask_cluster<detail::needs_cost>(ranks, p, [&](auto& sound, auto run) {
    return detail::find_best<detail::objective_sense::maximize>(sound, settings, target, run);
  });
}

}  // namespace mpi
}  // namespace backtrack
