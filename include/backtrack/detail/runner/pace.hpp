// How many steps make a stride of the wanted duration, whatever a step costs.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/clock.hpp"

namespace backtrack::detail {

class pace {
 public:
  /// Long enough to make the pauses free, and short enough that nobody notices waiting for one.
  static constexpr seconds usual_stride{1e-3};

  explicit pace(std::int64_t first_steps = 2) : steps_{first_steps} {}

  std::int64_t steps() const { return steps_; }

  void learn(const stride& last, seconds took, seconds wanted = usual_stride) {
    if (last.why != pause::resting && took < wanted) return;  // it ended for another reason
    const double ideal = static_cast<double>(last.steps) * (wanted / std::max(took, seconds{1e-9}));
    const auto most = static_cast<double>(std::min(steps_ * 16, controls::longest_stride));
    steps_ = static_cast<std::int64_t>(std::clamp(ideal, 1.0, most));
  }

 private:
  std::int64_t steps_;
};

}  // namespace backtrack::detail
