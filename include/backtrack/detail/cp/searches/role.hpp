// What each thread or rank does, where any answer will do. The roles differ, so that none repeats
// another's work.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace backtrack::cp::detail {

struct role {
  // Its side searches.
  bool has_neighbourhoods = false;  ///< and greedy dives
  bool has_relaxation = false;      ///< and the search that raises that bound
  bool has_cores = false;

  // Its main search.
  double share = 1;                  ///< of the effort, against the usual
  bool heeds_rules = true;           ///< of `branch_on`, in every second run
  std::uint64_t strays_every = 0;    ///< as in `decision_heuristic`
  bool follows_best = true;          ///< it tries those values first, and not its own last ones
  std::uint64_t shortest_run = 100;  ///< in conflicts
};

/// The first thread gives its side searches away once there is a second. From the seventh on, the
/// roles come round again, with other seeds.
inline role role_of(std::size_t thread, std::size_t threads) {
  const bool is_alone = threads == 1;
  if (thread == 0) return {is_alone, is_alone, is_alone};
  if (thread == 1) return {true, true, true, 1, false, 4};
  constexpr std::array<role, 4> further{{
      {.has_neighbourhoods = true, .share = 0.25, .strays_every = 8},
      {.heeds_rules = false, .strays_every = 1, .follows_best = false, .shortest_run = 400},
      {.has_relaxation = true,
       .has_cores = true,
       .share = 0.25,
       .heeds_rules = false,
       .strays_every = 2},
      {.strays_every = 16, .shortest_run = 25},
  }};
  return further.at((thread - 2) % further.size());
}

}  // namespace backtrack::cp::detail
