// Runs a question on one machine, from its options to its outcome.
#pragma once

#include <functional>
#include <type_traits>

#include "backtrack/detail/driver/summary.hpp"
#include "backtrack/detail/support/compilation.hpp"

namespace backtrack::detail {

BACKTRACK_COMPILED search_summary run_search(question& asked, worker& callers_worker);

/// `run_search`, or its counterpart for a cluster.
template <class Run>
concept search_driver = std::is_invocable_r_v<search_summary, Run&, question&, worker&>;

using any_search_driver = std::function<search_summary(question&, worker&)>;

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/driver/run_search.ipp"
#endif
