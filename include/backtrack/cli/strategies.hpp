// The strategies among which `--strategy` chooses.
#pragma once

#include <concepts>
#include <tuple>

#include "backtrack/strategy.hpp"

namespace backtrack::cli {

/// Plain `minimize` or `maximize`, as one of the choices.
struct depth_first {};

/// What `command::offer_strategies` takes.
template <class Strategy>
concept offered_strategy = std::same_as<Strategy, depth_first> || detail::strategy<Strategy>;

/// What it returns, for `command::minimize` and `maximize`.
template <offered_strategy... Strategy>
struct strategies {
  std::tuple<Strategy...> offered;
};

template <offered_strategy Strategy>
constexpr const char* name_of() {
  if constexpr (std::same_as<Strategy, depth_first>) {
    return "depth-first";
  } else {
    return detail::strategy_traits<Strategy>::name;
  }
}

}  // namespace backtrack::cli
