// The place in the tree with the best cost or bound among some, and the earliest among equals.
#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include "backtrack/detail/problem/objective.hpp"
#include "backtrack/path.hpp"

namespace backtrack::detail {

template <std::copyable Value, objective_sense Sense>
struct best_path {
  std::optional<Value> value{};
  std::optional<path> where{};

  /// For places that come in search order. `path_to_it` is called only if this one is kept.
  template <std::invocable PathToIt>
  void add_next(Value seen, PathToIt path_to_it) {
    if (!value || beats<Sense>(seen, *value)) *this = {std::move(seen), path_to_it()};
  }

  /// Returns whether `other` is the one kept.
  BACKTRACK_NOINLINE bool merge(best_path other) {
    const bool ties_win = where && other.where && *other.where < *where;
    if (!other.value || !cutoff<Value, Sense>{value, ties_win}.admits(*other.value)) return false;
    *this = std::move(other);
    return true;
  }
};

}  // namespace backtrack::detail
