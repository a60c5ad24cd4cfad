// `sample` in two passes: one counts the solutions, and one fetches those at random ranks.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/count.hpp"
#include "backtrack/detail/questions/for_each.hpp"
#include "backtrack/detail/questions/unrank.hpp"

namespace backtrack::detail {

/// Draws ranks below a count, and has `unrank(draws&, options)` search for them.
template <std::copyable State, std::invocable<draws<State>&, options> Unrank>
result<std::vector<State>> draw(const result<big_count>& counted, std::size_t how_many,
                                std::uint64_t seed, pass_driver& passes, Unrank unrank) {
  result<std::vector<State>> drawn{{}, counted.why, counted.stats};
  if (!counted.complete() || counted.value == 0 || how_many == 0) return drawn;
  passes.charge(counted.stats.nodes);
  try {
    draws<State> wanted{counted.value, how_many, seed, passes};
    options left = passes.next();
    left.solution_limit.reset();
    left.on_progress = nullptr;
    const search_summary fetched = unrank(wanted, left);
    passes.charge(fetched.nodes);
    if (!wanted.done() && fetched.why == outcome::complete)
      throw std::runtime_error{
          "backtrack: sample found fewer solutions than it counted (try verify)"};
    if (wanted.done()) {
      std::vector<State> in_order;
      in_order.reserve(how_many);
      wanted.for_each_draw([&](std::size_t place) { in_order.push_back(wanted.found[place]); });
      drawn.value = std::move(in_order);
    } else {
      drawn.why = fetched.why;
    }
  } catch (const pass_driver::interrupted& cause) {
    drawn.why = cause.why;
  }
  drawn.stats.nodes = passes.nodes();
  drawn.stats.elapsed = passes.elapsed();
  return drawn;
}

/// The walker's second pass, on a problem without a key.
template <problem P>
result<std::vector<state_t<P>>> draw_by_listing(const P& p, const result<big_count>& counted,
                                                std::size_t how_many, std::uint64_t seed,
                                                pass_driver& passes) {
  return draw<state_t<P>>(counted, how_many, seed, passes,
                          [&](draws<state_t<P>>& wanted, const options& left) {
                            const auto listed = list_solutions(p, wanted, left);
                            return search_summary{listed.why, listed.stats.nodes};
                          });
}

/// The winner of the count also draws.
template <has_own_search P>
result<std::vector<state_t<P>>> draw_by_race(const P& p, std::size_t how_many, std::uint64_t seed,
                                             options settings, pass_driver& passes) {
  result<big_count> counted;
  {
    sum_question<P, each_once> asked{p, {}, settings};
    counting_race race{p, asked, {how_many, seed}};
    counted = answer(asked, race.driver());
    if (counted.complete() && race.winner() == nullptr) {
      settings = passes.next();
      if (settings.node_limit) *settings.node_limit -= counted.stats.nodes;
      settings.threads = 1;
      settings.on_progress = nullptr;
      const search_summary more = race.catch_up();
      counted.why = more.why;
      counted.stats.nodes += more.nodes;
      counted.stats.elapsed = passes.elapsed();
    }
    counted = best_count(race, std::move(counted), settings);
    if (const auto* const own = race.winner()) {
      result<std::vector<state_t<P>>> drawn{{}, outcome::complete, counted.stats};
      for (const auto& each : own->samples) drawn.value.push_back(P::backtrack_state_of(each));
      return drawn;
    }
  }
  return draw_by_listing(p, counted, how_many, seed, passes);
}

template <problem P>
result<std::vector<state_t<P>>> draw_sample(const P& p, std::size_t how_many, std::uint64_t seed,
                                            options settings) {
  using state = state_t<P>;
  if (!settings.checkpoint.file.empty() || settings.shard.of != 1 ||
      settings.engine == engine::simd)
    throw std::invalid_argument{"backtrack: sample takes no checkpoint, shard or engine::simd"};
  settings.ordered = true;
  pass_driver passes{settings};
  if constexpr (has_key<P>) {
    keyed_count_question<P> asked{p, settings};  // both passes use its table
    return draw<state>(answer(asked), how_many, seed, passes,
                       [&](draws<state>& wanted, const options& left) {
                         settings = left;
                         settings.threads = 1;
                         asked.limits.resume(unlimited);
                         unranking_worker<P> alone{asked, asked.table, wanted};
                         return run_search(asked, alone);
                       });
  } else {
    if constexpr (has_own_search<P>) {
      if (allows_own_search(settings) && !settings.solution_limit)
        return draw_by_race(p, how_many, seed, settings, passes);
    }
    return draw_by_listing(p, count_solutions(p, settings), how_many, seed, passes);
  }
}

}  // namespace backtrack::detail
