// Decides which subtrees to give to the lanes. They must be small enough to finish within a slice,
// since all that the lanes did is lost when they give up.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/support/integers.hpp"

namespace backtrack::detail {

/// Expects a subtree to be as large as its largest earlier sibling or recent cousin, and a first
/// child to be half its parent. With nothing to go by, the walker goes down to the leaves and
/// learns on the way up.
class subtree_size_predictor {
 public:
  /// `first_guess` is the size to expect at the start of a piece.
  void reset(std::uint64_t first_guess) { levels_.fill({not_entered, 0, 0, first_guess}); }

  /// The budget for the node that the walker enters when `steps` are done, or 0 to walk it.
  /// The subtree should take less than `slice` steps, and hold fewer than `room` solutions.
  std::uint64_t steps_for(std::size_t depth, std::uint64_t steps, std::uint64_t slice,
                          std::uint64_t room) {
    level& here = at(depth);
    here.cousins -= here.cousins / 8;
    if (here.entered != not_entered) {
      here.siblings = std::max(here.siblings, steps - here.entered);
      here.cousins = std::max(here.cousins, steps - here.entered);
      here.expected = here.siblings;
    }
    here.entered = steps;
    here.expected = std::max(here.expected, here.cousins);
    at(depth + 1) = {not_entered, 0, at(depth + 1).cousins,
                     here.expected == unlimited ? unlimited : here.expected / 2};

    // The lanes may waste as many steps as have been of use, since theirs are the cheaper.
    const std::uint64_t may_waste = steps + 16 * least_budget;
    const bool crowded =
        static_cast<double>(here.expected) * solutions_ > static_cast<double>(room) / 2 * steps_;
    if (wasted_ > may_waste || crowded || here.expected > slice / 2) return 0;
    const std::uint64_t wanted = std::max(here.expected * 64, (may_waste - wasted_) / 2);
    return std::max(std::min(wanted, slice * 16), least_budget);
  }

  /// The lanes met `solutions` in `steps`.
  void note_density(std::uint64_t steps, std::uint64_t solutions) {
    steps_ = steps_ * 0.9 + static_cast<double>(steps);
    solutions_ = solutions_ * 0.9 + static_cast<double>(solutions);
  }

  /// The lanes gave up on the node just entered, after `steps`.
  void gave_up(std::size_t depth, std::uint64_t steps) {
    wasted_ += std::max(steps, least_budget / 16);
    at(depth).cousins = std::max(at(depth).cousins, steps);
    at(depth + 1).expected = unlimited;
  }

 private:
  static constexpr std::uint64_t not_entered = unlimited;
  static constexpr std::uint64_t least_budget = 4096;

  struct level {
    std::uint64_t entered;   ///< the step count when the latest sibling was entered
    std::uint64_t siblings;  ///< the size of the largest so far
    std::uint64_t cousins;   ///< the same for all nodes of this depth, but it fades
    std::uint64_t expected;
  };

  /// Depths far apart share an entry, which can only spoil a guess.
  level& at(std::size_t depth) { return levels_[depth % levels_.size()]; }

  std::array<level, 64> levels_{};
  std::uint64_t wasted_ = 0;
  double steps_ = 0;      ///< of the lanes, the latest counting most
  double solutions_ = 0;  ///< in those steps
};

}  // namespace backtrack::detail
