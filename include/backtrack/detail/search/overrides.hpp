// Lets tests and benchmarks make the choices that the library otherwise makes by the clock and the
// CPU, and tells them which paths a search really took.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "backtrack/detail/platform/instruction_set.hpp"
#include "backtrack/detail/search/library_problem.hpp"
#include "backtrack/problem.hpp"

namespace backtrack::detail {

/// A problem opts in with the member `overrides* backtrack_overrides() const`, and a constraint
/// model in its cache.
struct overrides {
  instruction_set widest = instruction_set::avx512_vbmi2;
  bool force_lanes = false;    ///< whether or not they win, and at the widest
  bool force_threads = false;  ///< from the first node, with splits whether or not they pay
  bool force_layers = false;   ///< from the third node, in tiny blocks, and on all threads
  std::size_t most_states_in_a_layer = SIZE_MAX;
  std::int64_t most_steps = std::numeric_limits<std::int64_t>::max();  ///< between two pauses

  // The search adds to these, under its lock.
  std::size_t splits = 0;
  std::size_t slices_on_other_threads = 0;
  std::size_t turns_on_other_threads = 0;  ///< of the side searches of a constraint model
  std::size_t shared_clauses = 0;
  std::uint64_t nodes_in_lanes = 0;
  std::uint64_t nodes_in_layers = 0;
  std::size_t splits_of_layers = 0;
  std::size_t shared_layers = 0;  ///< of whose keys each thread owns a part
  bool answered_by_layers = false;
  bool timed_both_widths = false;
};

/// Any problem, opted in.
template <problem P>
struct overridden : P {
  overrides* chosen;
  overrides* backtrack_overrides() const { return chosen; }
};

template <problem P>
overrides* overrides_of([[maybe_unused]] const P& p) {
  if constexpr (requires { p.backtrack_overrides(); }) return p.backtrack_overrides();
  if constexpr (library_problem<P>) return library_hooks<P>::cache(p).overridden;
  return nullptr;
}

}  // namespace backtrack::detail
