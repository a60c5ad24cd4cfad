// Every solution, passed to a function.
#pragma once

#include <cstdint>
#include <type_traits>

#include "backtrack/detail/problem/diagnosis.hpp"
#include "backtrack/detail/questions/for_each.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack {

/// Calls `f(state)` for each solution, in search order and on the calling thread. `f` returns void,
/// or bool with false to stop. The state is valid only during the call. Returns the calls made.
template <detail::offered_problem P, detail::offered_function Consumer>
result<std::uint64_t> for_each(const P& p, Consumer&& f, const options& settings = {}) {
  static_assert(detail::consumer_for<Consumer, P>,
                "backtrack: the function given to for_each must be `void f(const state&)`, and may "
                "also return bool.");
  return detail::if_sound<detail::demands{.is_met = detail::consumer_for<Consumer, P>}>(
      p, [&](auto& sound) { return detail::list_solutions(sound, f, settings); });
}

}  // namespace backtrack
