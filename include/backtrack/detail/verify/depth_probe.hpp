// Looks for a branch that never ends.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

struct endless_branch {
  path start;
  std::size_t depth;  ///< that it has reached
};

/// Looks below a node, and may be empty.
using branch_finder = std::function<std::optional<endless_branch>(const path& top)>;

/// Once a walker enters an endless branch it never comes back, so its depth just grows. That is no
/// fault if the problem has the members with which `shortest` or `best_first` ends such a branch.
/// It must get a million moves deep in a moment, and so keeps the problem's type.
template <problem P>
class depth_probe final : public any_visitor<P> {
 public:
  explicit depth_probe(const P& p) : problem_{p} {}

  /// Walks the subtree at `top` for a moment.
  std::optional<endless_branch> run(const path& top) {
    shared_limits no_limits;
    walker<P> probe{problem_, no_limits};
    probe.begin({top, top.size(), open_end});
    const clock::time_point start = clock::now();
    std::size_t depth_half_way = 0;
    for (seconds spent{}; spent < time_allowed && deepest_ < bottomless;
         spent = clock::now() - start) {
      if (probe.template walk<any_visitor<P>>(*this, {64, unlimited}).why ==
              pause_reason::finished ||
          knows_cycle_)
        return std::nullopt;
      if (spent < time_allowed / 2) depth_half_way = deepest_;
    }
    const bool still_descending = deepest_ > 2000 && deepest_ > depth_half_way + depth_half_way / 8;
    if (deepest_ < bottomless && !still_descending) return std::nullopt;
    position here;
    probe.locate(here);
    return endless_branch{std::move(here.rest.from), deepest_};
  }

 private:
  static constexpr std::size_t bottomless = 1'100'000;
  static constexpr seconds time_allowed{0.15};

  solution_reply solution(const state_t<P>& /*state*/, const node& /*here*/) override {
    return solution_reply::go_on;
  }

  /// Finds a cycle by Brent's method: it keeps one ancestor, and a new one at twice the depth.
  entry_decision enter([[maybe_unused]] const state_t<P>& state, const node& here,
                       budget /*spent*/) override {
    deepest_ = std::max(deepest_, here.depth);
    if constexpr (has_key<P> || has_dominance<P>) {
      const bool is_below = ancestor_ && here.depth > ancestor_depth_;
      knows_cycle_ = knows_cycle_ || (is_below && repeats(*ancestor_, state));
      if (!is_below || here.depth > 2 * ancestor_depth_) {
        ancestor_ = state;
        ancestor_depth_ = here.depth;
      }
    }
    return {};
  }

  bool repeats(const state_t<P>& above, const state_t<P>& below) const {
    if constexpr (has_key<P>) {
      if (problem_.key(above) == problem_.key(below)) return true;
    }
    if constexpr (has_dominance<P>)
      return problem_.dominance_key(above) == problem_.dominance_key(below) &&
             problem_.dominates(above, below);
    return false;
  }

  const P& problem_;
  std::size_t deepest_ = 0;
  std::optional<state_t<P>> ancestor_;
  std::size_t ancestor_depth_ = 0;
  bool knows_cycle_ = false;
};

}  // namespace backtrack::detail
