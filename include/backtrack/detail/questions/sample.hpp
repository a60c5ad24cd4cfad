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

/// The second pass. It draws ranks below the count, and has `unrank(draws&, options)` fetch them.
template <std::copyable State, std::invocable<draws<State>&, options> Unrank>
result<std::vector<State>> draw(const result<big_count>& counted, std::size_t how_many,
                                std::uint64_t seed, pass_driver& passes, Unrank unrank) {
  result<std::vector<State>> drawn{{}, counted.why, counted.stats};
  if (!counted.complete() || counted.value == 0 || how_many == 0) return passes.conclude(drawn);
  try {
    draws<State> wanted{counted.value, how_many, seed, passes};
    const auto fetched = passes.run([&](options left) {
      left.solution_limit.reset();
      left.on_progress = nullptr;
      return unrank(wanted, left);
    });
    if (!wanted.done() && fetched.complete())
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
  return passes.conclude(std::move(drawn));
}

/// The walker's second pass, on a problem without a key.
template <problem P>
result<std::vector<state_t<P>>> draw_by_listing(const P& p, const result<big_count>& counted,
                                                std::size_t how_many, std::uint64_t seed,
                                                pass_driver& passes) {
  return draw<state_t<P>>(counted, how_many, seed, passes,
                          [&](draws<state_t<P>>& wanted, const options& left) {
                            return list_solutions(p, wanted, left);
                          });
}

/// `cp/questions` defines it.
template <library_problem P>
result<std::vector<state_t<P>>> sample_own_way(const P& p, std::size_t how_many, std::uint64_t seed,
                                               pass_driver& passes);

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
    const auto counted = passes.run([&](const options& /*all*/) { return answer(asked); });
    return draw<state>(counted, how_many, seed, passes,
                       [&](draws<state>& wanted, const options& left) {
                         settings = left;
                         settings.threads = 1;
                         asked.limits.resume(unlimited);
                         unranking_worker<P> alone{asked, asked.table, wanted};
                         return asked.finish(run_search(asked, alone));
                       });
  } else {
    if constexpr (has_own_search<P>) {
      if (allows_own_search(settings) && !settings.solution_limit)
        return sample_own_way(p, how_many, seed, passes);
    }
    const auto counted = passes.run([&](const options& all) { return count_solutions(p, all); });
    return draw_by_listing(p, counted, how_many, seed, passes);
  }
}

}  // namespace backtrack::detail
