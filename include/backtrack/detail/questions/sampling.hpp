// `sample` as two searches: one counts the solutions, and one fetches those at random ranks.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "backtrack/count.hpp"
#include "backtrack/detail/questions/picking.hpp"
#include "backtrack/detail/runner/passes.hpp"
#include "backtrack/for_each.hpp"

namespace backtrack::detail {

/// Draws ranks below a count, and has `pick(draws&)` find them, which returns how its search ended.
template <std::copyable State, std::invocable<draws<State>&> Pick>
result<std::vector<State>> draw(const result<big_count>& counted, std::size_t how_many,
                                std::uint64_t seed, passes& limits, Pick pick) {
  result<std::vector<State>> drawn{{}, counted.why, counted.stats};
  if (!counted.complete() || counted.value == 0 || how_many == 0) return drawn;
  limits.record(counted.stats.nodes);
  try {
    draws<State> wanted{counted.value, how_many, seed, limits};
    const summary picked = pick(wanted);
    drawn.stats.nodes += picked.nodes;
    if (wanted.done()) {
      drawn.value = wanted.take();
    } else if (picked.why == outcome::complete) {
      throw std::runtime_error{
          "backtrack: sample found fewer solutions than it counted (try verify)"};
    } else {
      drawn.why = picked.why;
    }
  } catch (const passes::interrupted& cause) {
    drawn.why = cause.why;
  }
  drawn.stats.elapsed = limits.elapsed();
  return drawn;
}

template <problem P>
result<std::vector<state_t<P>>> draw_sample(const P& p, std::size_t how_many, std::uint64_t seed,
                                            options settings) {
  using state = state_t<P>;
  if (!settings.checkpoint.file.empty() || settings.shard.of != 1 ||
      settings.engine == engine::simd) {
    throw std::invalid_argument{"backtrack: sample takes no checkpoint, shard or engine::simd"};
  }
  settings.ordered = true;
  passes limits{settings};
  const auto leave_the_rest_to_picking = [&] {
    settings = limits.next();
    settings.solution_limit.reset();
    settings.on_progress = nullptr;
  };
  if constexpr (has_key<P>) {
    cached_count_question<P> asked{p, settings};  // both searches use its cache
    const result<big_count> counted = [&] {
      cached_count_worker<P> lead{asked};
      return asked.answer(search(asked, lead));
    }();
    return draw<state>(counted, how_many, seed, limits, [&](draws<state>& wanted) {
      leave_the_rest_to_picking();
      settings.threads = 1;
      asked.shared().resume(unlimited);
      picking_worker<P> lead{asked, wanted};
      return search(asked, lead);
    });
  } else {
    const result<big_count> counted = backtrack::count(p, settings);
    return draw<state>(counted, how_many, seed, limits, [&](draws<state>& wanted) {
      leave_the_rest_to_picking();
      const auto listed =
          backtrack::for_each(p, [&](const state& s) { return wanted.see(s); }, settings);
      return summary{listed.why, listed.stats.nodes, listed.stats.elapsed};
    });
  }
}

}  // namespace backtrack::detail
