// What `regular` takes.
#pragma once

#include <cstdint>
#include <vector>

namespace backtrack::cp {

/// A deterministic finite automaton. Any numbers will do for its states.
struct automaton {
  struct transition {
    int from;
    std::int64_t value;
    int to;
  };

  int start = 0;
  std::vector<transition> transitions{};  ///< a value that has none is rejected
  std::vector<int> accepting{};
};

}  // namespace backtrack::cp
