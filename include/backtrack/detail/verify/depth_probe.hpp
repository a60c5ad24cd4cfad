// Looks for a branch that never ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/verify/finding_set.hpp"

namespace backtrack::detail {

/// Once a walker enters an endless branch it never comes back, so its depth just grows.
template <problem P>
class depth_probe : public visitor_defaults<P> {
 public:
  /// Walks the subtree at `top` for a moment.
  void run(const P& p, const path& top, finding_set& found) {
    shared_limits no_limits;
    walker<P> probe{p, no_limits};
    probe.begin({top, top.size(), open_end});
    const clock::time_point start = clock::now();
    std::size_t depth_half_way = 0;
    for (seconds spent{}; spent < time_allowed && deepest_ < bottomless;
         spent = clock::now() - start) {
      if (probe.walk(*this, {64, unlimited}).why == pause_reason::finished) return;
      if (spent < time_allowed / 2) depth_half_way = deepest_;
    }
    const bool still_descending = deepest_ > 2000 && deepest_ > depth_half_way + depth_half_way / 8;
    if (deepest_ < bottomless && !still_descending) return;
    position here;
    probe.locate(here);
    here.rest.from.resize(std::min<std::size_t>(here.rest.from.size() - 1, 16));
    found.report("the tree",
                 "seems to have no bottom: below this node the search was at depth " +
                     std::to_string(deepest_) + " and still going down",
                 here.rest.from);
  }

  static solution_reply solution(const state_t<P>& /*state*/, const node& /*here*/) {
    return solution_reply::go_on;
  }

  entry_decision enter(const state_t<P>& /*state*/, const node& here, budget /*spent*/) {
    deepest_ = std::max(deepest_, here.depth);
    return {};
  }

 private:
  static constexpr std::size_t bottomless = 1'100'000;
  static constexpr seconds time_allowed{0.15};

  std::size_t deepest_ = 0;
};

}  // namespace backtrack::detail
