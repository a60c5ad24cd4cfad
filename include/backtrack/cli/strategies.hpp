// The strategies among which `--strategy` chooses.
#pragma once

#include <concepts>
#include <tuple>

#include "backtrack/strategy.hpp"

namespace backtrack::cli {

/// Plain `minimize` or `maximize`, as one of the choices.
struct depth_first {};

/// What `command::offer_strategies` returns, for `command::minimize` and `maximize`.
template <detail::strategy... Strategy>
struct strategies {
  std::tuple<Strategy...> offered;
};

}  // namespace backtrack::cli

template <>
struct backtrack::detail::strategy_traits<backtrack::cli::depth_first> {
  static constexpr const char* name = "depth-first";

  template <objective_sense Sense>
  static constexpr member_set members{member::undo};
};
