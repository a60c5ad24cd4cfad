// Looks for a branch that never ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/verify/case_file.hpp"

namespace backtrack::detail {

/// Once a walker enters an endless branch it never comes back, so its depth just grows.
template <problem P>
class plumb_line : public visitor_defaults<P> {
 public:
  /// Walks the subtree at `top` for a moment.
  void sound(const P& p, const path& top, case_file& file) {
    controls no_limits;
    walker<P> diver{p, no_limits};
    diver.begin({top, top.size(), open_end});
    const clock::time_point start = clock::now();
    std::size_t depth_half_way = 0;
    for (seconds spent{}; spent < patience && deepest_ < bottomless; spent = clock::now() - start) {
      if (diver.walk(*this, {64, unlimited}).why == pause::finished) return;
      if (spent < patience / 2) depth_half_way = deepest_;
    }
    const bool still_sinking = deepest_ > 2000 && deepest_ > depth_half_way + depth_half_way / 8;
    if (deepest_ < bottomless && !still_sinking) return;
    position here;
    diver.locate(here);
    here.rest.from.resize(std::min<std::size_t>(here.rest.from.size() - 1, 16));
    file.report("the tree",
                "seems to have no bottom: below this node the search was at depth " +
                    std::to_string(deepest_) + " and still going down",
                here.rest.from);
  }

  static reply solution(const state_t<P>& /*state*/, const node& /*here*/) { return reply::go_on; }

  verdict enter(const state_t<P>& /*state*/, const node& here, ration /*spent*/) {
    deepest_ = std::max(deepest_, here.depth);
    return {};
  }

 private:
  static constexpr std::size_t bottomless = 1'100'000;
  static constexpr seconds patience{0.15};

  std::size_t deepest_ = 0;
};

}  // namespace backtrack::detail
