// Runs a question on all ranks of a communicator: the counterpart of `run_search`.
//
// The ranks work in passes. A pass splits what is left of the node and solution limits evenly, and
// ends when some rank has used its part. What is too little to split, rank 0 uses up alone, so the
// limits are met exactly. Without those limits there is one pass.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "backtrack/detail/driver/check_options.hpp"
#include "backtrack/detail/mpi/agreement.hpp"
#include "backtrack/detail/mpi/coordinator.hpp"
#include "backtrack/detail/mpi/follower.hpp"
#include "backtrack/detail/search/out_of_memory.hpp"

namespace backtrack::detail {

/// Rank 0's side. Each step is one `together`, and it announces each pass. Returns the result.
inline report coordinate_ranks(channel& link, question& asked, worker& callers_worker,
                               const stop_monitor& monitor) {
  const auto ranks = static_cast<std::uint64_t>(link.size());
  run_tracker tracker{asked, monitor};
  coordinator rank_zero{link, asked, tracker, monitor};
  snapshot state;
  together(link, [&] { state.open = tracker.start(); });
  const bool counts = asked.traits.counts_solutions;
  const auto left_of = [](std::optional<std::uint64_t> limit, std::uint64_t spent) {
    return limit ? *limit - std::min(*limit, spent) : unlimited;
  };
  for (bool alone = false; !alone;) {
    const std::uint64_t nodes = left_of(asked.settings.node_limit, state.nodes);
    const std::uint64_t solutions =
        left_of(asked.settings.solution_limit, counts ? asked.solutions : 0);
    asked.limits.resume(solutions);
    if (state.open.empty() || asked.limits.halted()) break;
    alone = nodes / ranks < 1000 || (counts && solutions < ranks);
    const std::uint64_t parts = alone ? 1 : ranks;
    const std::uint64_t solutions_each = counts ? solutions / parts : solutions;
    asked.limits.resume(solutions_each);
    link.broadcast(text_writer{}.word("pass").number(nodes / parts).number(solutions_each).text());
    together(link, [&] {
      state = rank_zero.run_pass(callers_worker, std::move(state.open), nodes / parts, alone);
    });
  }

  link.broadcast("end");
  search_summary ended;
  together(link, [&] {
    state.found = asked.mergeable->save();
    ended = tracker.finish(state);
  });
  return {.state = {{}, state.found, ended.nodes, ended.elapsed},
          .halt = ended.why,
          .proved = proof::of(asked)};
}

/// The other ranks' side of the same steps.
inline void follow_rank_zero(channel& link, question& asked, worker& callers_worker,
                             const stop_monitor& monitor) {
  follower member{link, asked, monitor};
  together(link, [] {});
  for (std::string plan; (plan = link.broadcast({})) != "end";) {
    text_reader in{plan};
    const std::uint64_t nodes = in.expect("pass").number();
    asked.limits.resume(in.number());
    together(link, [&] { member.run_pass(callers_worker, nodes); });
  }
  together(link, [] {});
}

/// Every rank calls this with the same question.
inline search_summary run_on_cluster(channel& link, question& asked, worker& callers_worker) {
  asked.rank = link.rank();
  std::optional<stop_monitor> monitor;
  bool saves = !asked.settings.checkpoint.file.empty();
  link.broadcast_value(saves);
  together(link, [&] {
    check_options(asked);
    monitor.emplace(asked.limits, asked.settings, saves).start_watchdog();
    try {
      asked.start();
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the limits say why
    }
  });
  compare_searches(link, asked);
  report end;
  if (link.rank() == 0) {
    end = coordinate_ranks(link, asked, callers_worker, *monitor);
  } else {
    follow_rank_zero(link, asked, callers_worker, *monitor);
  }
  end = decode(link.broadcast(encode(end)));
  together(link, [&] {
    asked.mergeable->merge(since(asked.mergeable->save(), end.state.found));
    end.proved.give_to(asked);
    asked.deliver_all();
  });
  if (end.halt == outcome::memory_limit) {
    link.broadcast_value(asked.runs_in_a_circle);
    if (link.least(expects_partial_answer(asked.settings) ? 1 : 0) == 0)
      throw_out_of_memory(asked.runs_in_a_circle);
  }
  return {end.halt, end.state.nodes, end.state.elapsed};
}

}  // namespace backtrack::detail
