// A model's states and moves in words, for a picture of its plain tree.
#pragma once

#include <map>
#include <string>
#include "backtrack/detail/cp/plain_tree/search_state.hpp"

namespace backtrack::cp::detail {

/// If there are any, the other variables are not shown.
using variable_names = std::map<variable_id, std::string>;

/// A line for each variable.
BACKTRACK_CP_COMPILED std::string describe_values(const search_state& here,
                                                  const variable_names& names);

/// Why it has no children, or nothing if it has some.
BACKTRACK_CP_COMPILED std::string describe_root(const search_state& root);

struct move_effect {
  bool fails;
  std::string words;  ///< which requirement fails, or else what the move removes
};

BACKTRACK_CP_COMPILED move_effect describe_effect(const search_state& parent, const decision& move,
                                                  const variable_names& names);

}  // namespace backtrack::cp::detail
