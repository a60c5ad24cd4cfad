#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/driver/check_options.hpp"
#include "backtrack/detail/driver/run_search.hpp"
#include "backtrack/detail/driver/run_tracker.hpp"
#include "backtrack/detail/search/out_of_memory.hpp"

namespace backtrack::detail {

/// A search that ends sooner than this couldn't have paid for a thread.
inline constexpr seconds warm_up_time{1e-3};

/// An alternative search waits for a number of nodes, so that its statistics don't vary.
inline constexpr seconds longest_warm_up{0.05};

/// What the caller's worker did on its own.
struct warm_up {
  slice_sizer sizer;
  std::uint64_t nodes = 0;
  seconds elapsed{};
  bool finished = false;
};

/// Walks the whole tree for a moment with no runner. For most searches that is all there is to do.
inline warm_up run_warm_up(question& asked, worker& alone, const stop_monitor& monitor) {
  const options& settings = asked.settings;
  const bool must_pause_soon = settings.threads != 1 || settings.on_progress;
  warm_up done{slice_sizer{must_pause_soon ? 2 : 4096}};
  const piece whole;
  alone.begin(whole);
  const std::uint64_t node_limit = settings.node_limit.value_or(unlimited);
  std::uint64_t last_node =
      asked.alternative != nullptr ? asked.alternative->nodes_when_due(whole.from) : unlimited;
  for (bool going = true; going;) {
    const time_slice last =
        alone.advance({std::min(done.sizer.steps(), asked.overridden.most_steps),
                       std::min(node_limit, last_node) - done.nodes});
    alone.publish(whole.from);
    asked.deliver_all();
    const seconds now = monitor.elapsed();
    done.sizer.learn(last, now - std::exchange(done.elapsed, now));
    done.nodes += last.nodes;
    done.finished = last.why == pause_reason::finished || !asked.wants(whole.from);
    if (last.why == pause_reason::needs_nodes && done.nodes == node_limit)
      asked.limits.halt(outcome::node_limit);
    if (done.nodes == last_node && !done.finished) {
      position here;
      alone.locate(here);
      last_node = asked.alternative->nodes_when_due(here.rest.from);
    }
    going = !done.finished && last.why != pause_reason::needs_memory && !asked.limits.halted() &&
            now < (asked.alternative != nullptr ? longest_warm_up : warm_up_time) &&
            done.nodes < last_node;
  }
  if (asked.alternative != nullptr && !done.finished && !asked.limits.halted()) {
    done.nodes = asked.alternative->run(monitor, done.nodes);
    done.elapsed = monitor.elapsed();
    done.finished = asked.is_answered;
  }
  return done;
}

/// Goes on from a warm-up, or starts from a checkpoint or a shard.
inline search_summary run_to_the_end(question& asked, worker& callers_worker, stop_monitor& monitor,
                                     const std::optional<warm_up>& start) {
  const options& settings = asked.settings;
  run_tracker tracker{asked, monitor};
  runner search{asked, callers_worker, monitor,
                settings.node_limit.value_or(unlimited) - (start ? start->nodes : 0)};
  std::vector<piece> pieces = tracker.start();
  start ? search.adopt(start->sizer, start->nodes) : search.add(std::move(pieces));
  if (search.threads() > 1 || settings.on_progress || !settings.checkpoint.file.empty())
    monitor.start_watchdog();
  search.run(tracker,
             asked.overridden.force_threads ? seconds{0} : warm_up_time - monitor.elapsed());
  return tracker.finish(search.take_snapshot());
}

inline search_summary run_within_limits(question& asked, worker& callers_worker) {
  const options& settings = asked.settings;
  stop_monitor monitor{asked.limits, settings, !settings.checkpoint.file.empty()};
  try {
    asked.start();
  } catch (const search_halted&) {
    return {asked.limits.why(), 0, monitor.elapsed()};
  }
  std::optional<warm_up> start;
  if (settings.checkpoint.file.empty() && settings.shard.of == 1 &&
      (!asked.overridden.force_threads || asked.overridden.force_layers)) {
    start = run_warm_up(asked, callers_worker, monitor);
    if (start->finished || asked.limits.halted())
      return {outcome_of(asked, start->finished), start->nodes, start->elapsed};
  }
  return run_to_the_end(asked, callers_worker, monitor, start);
}

BACKTRACK_COMPILED search_summary run_search(question& asked, worker& callers_worker) {
  check_options(asked);
  const search_summary ended = run_within_limits(asked, callers_worker);
  const bool may_be_partial = expects_partial_answer(asked.settings) || asked.traits.is_strategy ||
                              (asked.runs_in_a_circle && asked.traits.survives_circles);
  if (ended.why == outcome::memory_limit && !may_be_partial)
    throw_out_of_memory(asked.runs_in_a_circle);
  return ended;
}

}  // namespace backtrack::detail
