// What the workers of one question have learnt about the lanes.
#pragma once

#include <cstdint>
#include <optional>

#include "backtrack/detail/engines/lanes/engine_selector.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

struct lane_use {
  std::optional<engine_selector> selector{};  ///< the latest, for a new worker to start from
  std::uint64_t nodes = 0;                    ///< of this run and rank, unlike the statistics
  std::uint64_t nodes_in_lanes = 0;

  /// The engine that was asked for, or else the one that visited most nodes.
  engine engine_used(const options& settings) const {
    return settings.engine == engine::simd || nodes_in_lanes > nodes / 2 ? engine::simd
                                                                         : engine::scalar;
  }
};

}  // namespace backtrack::detail
