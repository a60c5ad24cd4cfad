// How many solutions there are.
#pragma once

#include "backtrack/big_count.hpp"
#include "backtrack/detail/model/diagnosis.hpp"
#include "backtrack/detail/questions/cached_count.hpp"
#include "backtrack/detail/questions/summing.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

namespace detail {

template <problem P, search_function Search = on_this_machine>
result<big_count> count_solutions(const P& p, const options& settings, Search run = {}) {
  return add_up(p, each_once{}, settings, run);
}

template <problem P, search_function Search = on_this_machine>
  requires has_key<P>
result<big_count> count_solutions(const P& p, const options& settings, Search run = {}) {
  if constexpr (suits_lanes<P>) {  // they keep no paths, so they have no use for the key
    if (settings.engine == engine::simd) return add_up(p, each_once{}, settings, run);
  }
  cached_count_question<P> asked{p, settings};
  cached_count_worker<P> lead{asked};
  return asked.answer(run(asked, lead));
}

}  // namespace detail

/// The number of solutions, exact at any size. Uses `key` if the problem has one.
template <detail::offered_problem P>
result<big_count> count(const P& p, const options& settings = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    return detail::count_solutions(p, settings);
  } else {
    return detail::not_compiled<result<big_count>>();
  }
}

}  // namespace backtrack
