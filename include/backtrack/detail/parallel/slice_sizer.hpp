// How many steps make a slice of the wanted duration, whatever a step costs.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/support/clock.hpp"

namespace backtrack::detail {

class slice_sizer {
 public:
  /// Long enough to make the pauses free, and short enough that nobody notices waiting for one.
  static constexpr seconds usual_slice{1e-3};

  explicit slice_sizer(std::int64_t first_steps = 2) : steps_{first_steps} {}

  std::int64_t steps() const { return steps_; }

  void learn(const time_slice& last, seconds took, seconds wanted = usual_slice) {
    if (last.why != pause_reason::yielded && took < wanted) return;  // it ended for another reason
    const double ideal = static_cast<double>(last.steps) * (wanted / std::max(took, seconds{1e-9}));
    const auto most = static_cast<double>(std::min(steps_ * 16, shared_limits::longest_slice));
    steps_ = static_cast<std::int64_t>(std::clamp(ideal, 1.0, most));
  }

 private:
  std::int64_t steps_;
};

}  // namespace backtrack::detail
