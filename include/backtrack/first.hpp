// The first solution.
#pragma once

#include <optional>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/first.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// The first solution in search order, and its path; or with `ordered = false`, any solution.
template <detail::offered_problem P>
result<std::optional<state_t<P>>> first(const P& p, const options& settings = {}) {
  if constexpr (detail::sound<decltype(detail::diagnose<P>())>) {
    return detail::find_first(p, settings);
  } else {
    return detail::not_compiled<result<std::optional<state_t<P>>>>();
  }
}

}  // namespace backtrack
