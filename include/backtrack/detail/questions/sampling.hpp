// `sample` as two searches: one counts the solutions, and one fetches those at random ranks.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "backtrack/count.hpp"
#include "backtrack/detail/questions/picking.hpp"
#include "backtrack/for_each.hpp"

namespace backtrack::detail {

/// Leaves in `settings` what a second search may use, after a first that cost `spent`.
inline void deduct(options& settings, const statistics& spent) {
  if (settings.time_limit) *settings.time_limit -= spent.elapsed;
  if (settings.node_limit) *settings.node_limit -= spent.nodes;
  settings.solution_limit.reset();
  settings.on_progress = nullptr;
}

/// Draws ranks below a count, and has `pick(draws&)` find them, which returns how its search ended.
template <std::copyable State, std::invocable<draws<State>&> Pick>
result<std::vector<State>> draw(const result<big_count>& counted, std::size_t how_many,
                                std::uint64_t seed, Pick pick) {
  result<std::vector<State>> drawn{{}, counted.why, counted.stats};
  if (!counted.complete() || counted.value == 0 || how_many == 0) return drawn;
  draws<State> wanted{counted.value, how_many, seed};
  const summary picked = pick(wanted);
  drawn.stats.nodes += picked.nodes;
  drawn.stats.elapsed += picked.elapsed;
  if (wanted.done()) {
    drawn.value = wanted.take();
  } else if (picked.why == outcome::complete) {
    throw std::runtime_error{
        "backtrack: sample found fewer solutions than it counted (try verify)"};
  } else {
    drawn.why = picked.why;
  }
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
  if constexpr (has_key<P>) {
    cached_count_question<P> asked{p, settings};  // both searches use its cache
    const result<big_count> counted = [&] {
      cached_count_worker<P> lead{asked};
      return asked.answer(search(asked, lead));
    }();
    deduct(settings, counted.stats);
    settings.threads = 1;
    asked.shared().resume(unlimited);
    return draw<state>(counted, how_many, seed, [&](draws<state>& wanted) {
      picking_worker<P> lead{asked, wanted};
      return search(asked, lead);
    });
  } else {
    const result<big_count> counted = backtrack::count(p, settings);
    deduct(settings, counted.stats);
    return draw<state>(counted, how_many, seed, [&](draws<state>& wanted) {
      const auto listed =
          backtrack::for_each(p, [&](const state& s) { return wanted.see(s); }, settings);
      return summary{listed.why, listed.stats.nodes, listed.stats.elapsed};
    });
  }
}

}  // namespace backtrack::detail
