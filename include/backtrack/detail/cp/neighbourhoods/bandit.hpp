// Chooses among ways to do a thing, each in proportion to what it has lately gained for its effort.
#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::cp::detail {

class bandit {
 public:
  explicit bandit(std::size_t ways = 0) : records_(ways) {}

  /// Among those that are allowed, of which there is one at least.
  template <std::predicate<std::size_t> IsAllowed>
  std::size_t choose(backtrack::detail::stable_rng& random, IsAllowed is_allowed) {
    double total = 0;
    for (std::size_t i = 0; i < records_.size(); ++i) {
      const double weight =
          is_allowed(i) ? (records_[i].reward + 0.1) / (records_[i].effort + 4 * usual_effort_) : 0;
      total += weight;
      if (random.fraction() * total < weight) last_ = i;
    }
    return last_;
  }

  /// Of the way that it has chosen last.
  void note(double reward, double effort) {
    record& own = records_[last_];
    own = {0.97 * own.reward + reward, 0.97 * own.effort + effort};
    usual_effort_ += (effort - usual_effort_) / 16;
  }

 private:
  struct record {
    double reward = 1;
    double effort = 0;
  };

  std::vector<record> records_;
  std::size_t last_ = 0;
  double usual_effort_ = 1;
};

}  // namespace backtrack::cp::detail
