// How a search ended, apart from its answer.
#pragma once

#include <cstdint>

#include "backtrack/detail/parallel/question.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

struct search_summary {
  outcome why = outcome::complete;
  std::uint64_t nodes = 0;
  seconds elapsed{};
};

/// `finished` says that no piece is open.
inline outcome outcome_of(const question& asked, bool finished) {
  const outcome halt = asked.limits.why();
  if (!finished || halt == outcome::solution_limit) return halt;
  return asked.is_depth_limited() ? outcome::depth_limit : outcome::complete;
}

}  // namespace backtrack::detail
