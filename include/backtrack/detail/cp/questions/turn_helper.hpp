// A further thread, where the answer must be that of one: it runs the turns of side searches.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <thread>
#include <utility>

#include "backtrack/detail/cp/searches/side_turn.hpp"
#include "backtrack/detail/parallel/question.hpp"

namespace backtrack::detail {

class turn_helper final : public worker {
 public:
  /// More would have nothing to do.
  static constexpr std::size_t most_threads = 5;

  turn_helper(cp::detail::turn_queue& turns, question& asked) : turns_{turns}, question_{asked} {}

 private:
  void clear() override { taken_.reset(); }
  void publish(const path& /*from*/) override {
    question_.overridden.turns_on_other_threads += std::exchange(ended_, 0);
  }

  /// It goes from one open turn to the next with each slice, so that they end at about the same
  /// time.
  time_slice advance(budget given) override {
    time_slice done;
    if (std::shared_ptr<cp::detail::side_turn> other = taken_ ? turns_.take() : nullptr)
      turns_.add(std::exchange(taken_, std::move(other)));
    try {
      for (; done.steps < given.steps && !question_.limits.halted(); ++done.steps) {
        if (!taken_) taken_ = turns_.take();
        if (!taken_) break;
        if (taken_->step()) continue;
        taken_.reset();
        ++ended_;
      }
    } catch (const search_halted&) {  // NOLINT(bugprone-empty-catch): the limits say why
    }
    if (done.steps == 0) std::this_thread::sleep_for(std::chrono::microseconds{20});
    return done;
  }

  cp::detail::turn_queue& turns_;
  question& question_;
  std::shared_ptr<cp::detail::side_turn> taken_;
  std::size_t ended_ = 0;  ///< turns, in this slice
};

}  // namespace backtrack::detail
