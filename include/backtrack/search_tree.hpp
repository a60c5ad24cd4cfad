// The top of a search tree as plain data, ready to be drawn.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace backtrack {

/// How many nodes a picture has at most, unless told otherwise. Rejected candidates count.
inline constexpr std::size_t default_tree_nodes = 20'000;

struct search_tree {
  enum class kind { branch, solution, dead_end, rejected };

  struct node {
    std::size_t parent = 0;  ///< its place in `nodes`; the root is its own parent
    std::size_t index = 0;   ///< among the parent's candidates
    search_tree::kind kind = kind::dead_end;
    bool cut_off = false;  ///< it has candidates that are not shown
    std::string move{};    ///< empty unless moves can be written to a stream
    std::string state{};   ///< empty for a rejected candidate
  };

  std::vector<node> nodes;  ///< in search order
};

}  // namespace backtrack
