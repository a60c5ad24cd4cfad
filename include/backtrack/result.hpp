// What a question returns.
#pragma once

#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>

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

/// Writes its name. It is a template, so that an operator of your own wins.
template <std::same_as<outcome> Outcome, class Letter, class Traits>
std::basic_ostream<Letter, Traits>& operator<<(std::basic_ostream<Letter, Traits>& out,
                                               Outcome why) {
  constexpr std::array names{"complete",    "solution_limit", "node_limit",
                             "depth_limit", "time_limit",     "memory_limit",
                             "stopped",     "width_limit",    "gap"};
  return out << names.at(static_cast<std::size_t>(why));
}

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

  template <std::destructible Same = T>
  explicit operator bool() const {
    static_assert(!std::same_as<Same, T>,
                  "backtrack: a call gives a result, whose answer is its `value`: write `if "
                  "(first(p).value)`.");
    return false;
  }
};

template <std::derived_from<std::ios_base> Stream, std::move_constructible T>
Stream& operator<<(Stream& out, const result<T>& /*whole*/) {
  static_assert(!std::move_constructible<T>,
                "backtrack: a call gives a result, whose answer is its `value`: write `std::cout "
                "<< count(p).value`.");
  return out;
}

}  // namespace backtrack
