// What a question returns.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>

#include "backtrack/options.hpp"
#include "backtrack/path.hpp"

namespace backtrack {

/// Why a search ended.
enum class outcome {
  complete,
  solution_limit,
  node_limit,
  depth_limit,
  time_limit,
  memory_limit,
  stopped,
  width_limit,  ///< a beam has dropped states that matter, and may not widen
  gap           ///< the cost is within the strategy's gap of the bound
};

/// What a search cost, earlier runs of the same checkpoint included.
struct statistics {
  std::uint64_t nodes = 0;      ///< states visited, the root included
  std::uint64_t solutions = 0;  ///< stays at its maximum where the count is larger
  std::chrono::duration<double> elapsed{};
  engine used = engine::scalar;  ///< the engine asked for, or the one that visited most nodes
};

/// An answer, and how far it can be trusted.
template <std::move_constructible T>
struct result {
  T value;
  outcome why = outcome::complete;
  statistics stats{};
  backtrack::path path{};  ///< where `first`, `minimize` or `maximize` found `value`

  /// Whether `value` is the final answer.
  bool complete() const { return why == outcome::complete; }
};

}  // namespace backtrack
