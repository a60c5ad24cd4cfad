// What a search did, node by node, as plain data that is ready to be drawn.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backtrack/detail/platform/language.hpp"

namespace backtrack {

/// How many steps a picture has at most, unless told otherwise: nodes and rejected candidates.
inline constexpr std::size_t default_tree_nodes = 20'000;

/// The search that `trace_search` follows. `whole_tree` is that of `for_each`, which never prunes.
enum class traced { whole_tree, count, first, minimize, maximize, shortest };

struct trace_options {
  traced search = traced::whole_tree;
  std::size_t most_nodes = default_tree_nodes;
  double cost_unit = 1;  ///< costs that are numbers are shown times this
  /// The listing of `whole_tree`, or a count, ends after so many solutions.
  std::optional<std::uint64_t> solution_limit{};
};

struct search_trace {
  enum class kind {
    branch,
    solution,
    dead_end,
    rejected,     ///< a candidate that is not feasible
    failed,       ///< a candidate after which `apply` gave false
    improvement,  ///< a solution that beats all before it
    pruned,       ///< a node that a bound keeps the search out of
    pruned_rest,  ///< a candidate at which a bound ends its parent's loop
    cached,       ///< a node whose key has been met before
  };

  struct node {
    std::size_t parent = 0;  ///< its place in `nodes`; the root is its own parent
    std::size_t index = 0;   ///< among the parent's candidates
    search_trace::kind kind = kind::dead_end;
    bool cut_off = false;  ///< it has candidates that are not shown
    std::string move{};
    std::string state{};        ///< empty for a candidate that led to no node
    std::string note{};         ///< why the search did what it did here
    std::string values_left{};  ///< to the variables of a constraint model
  };

  std::vector<node> nodes;    ///< in search order
  std::string description{};  ///< of the search
  std::string solutions{};    ///< their number, with those that are known by a key
};

}  // namespace backtrack
