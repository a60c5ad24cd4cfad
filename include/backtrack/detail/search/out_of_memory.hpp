// What a call that was given no limit does once its memory is spent.
#pragma once

#include <string>

#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/options.hpp"

namespace backtrack::detail {

/// Whether the caller has asked for something that can cut the answer short, and so looks at `why`.
inline bool expects_partial_answer(const options& settings) {
  return settings.time_limit || settings.node_limit || settings.memory_limit ||
         settings.stop.stop_possible();
}

[[noreturn]] BACKTRACK_NOINLINE inline void throw_out_of_memory(bool moves_run_in_a_circle) {
  throw out_of_memory{
      std::string{"backtrack: the search has outgrown the default memory_limit of 1 GiB. "} +
      (moves_run_in_a_circle
           ? "A key repeats on its path, so moves run in a circle: ask `shortest`, or set a "
             "depth_limit"
           : "The usual cause is a tree without a bottom, as where moves run in a circle (try "
             "verify). If the states or the model are just large, set a higher memory_limit")};
}

}  // namespace backtrack::detail
