// Solutions on their way from the workers to the caller, in order and in bounded memory.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/parallel/question.hpp"

namespace backtrack::detail {

/// While the calling thread works alone it calls the consumer directly. Later, each slice makes a
/// batch, which waits until no open piece precedes it. The question's solutions are the calls made.
template <std::copyable State>
class solution_queue final : public delivery_queue {
 public:
  /// Returns whether it wants more.
  using consumer = std::function<bool(const State&)>;

  solution_queue(question& asked, consumer take) : question_{asked}, consumer_{std::move(take)} {}

  /// The solutions in a full batch, or 0 while there is no other thread.
  std::size_t batch_size() const { return batch_size_; }

  void post(const path& from, std::vector<State> solutions) {
    const auto later = std::ranges::upper_bound(waiting_, from, std::less{}, &batch::from);
    waiting_.insert(later, {from, std::move(solutions)});
  }

  /// For the calling thread. Returns whether the consumer wants more.
  bool consume(const State& solution) {
    const bool is_last = ++question_.solutions == most_calls_;
    if (!consumer_(solution)) {
      dropped_ = true;
      question_.limits.halt(outcome::stopped);
    }
    if (is_last) question_.limits.halt(outcome::solution_limit);
    return !dropped_ && !is_last;
  }

  void consume_unless_halted(const State& solution) {
    if (question_.limits.halted()) {
      dropped_ = true;
    } else {
      consume(solution);
    }
  }

  /// Whether the consumer has seen all that the walkers have found, and wanted it.
  bool is_drained() const { return !dropped_ && waiting_.empty(); }

 private:
  struct batch {
    path from;
    std::vector<State> solutions;
  };

  std::size_t most_batches() const { return 32 * threads_; }

  void expect_threads(std::size_t threads) override {
    threads_ = threads;
    const std::size_t bytes = std::min<std::size_t>(question_.limits.memory_limit() / 8, 8 << 20);
    batch_size_ = std::clamp<std::size_t>(bytes / sizeof(State) / (4 * most_batches()), 1, 4096);
  }

  /// Those at the front get more room, or batches from further on could shut them out for good.
  bool has_room(bool at_front) const override {
    return waiting_.size() < most_batches() + (at_front ? threads_ + 4 : 0);
  }

  bool collect(const path* front) override {
    if (question_.limits.halted()) return false;
    const auto end = front == nullptr || !question_.keeps_order()
                         ? waiting_.end()
                         : std::ranges::lower_bound(waiting_, *front, std::less{}, &batch::from);
    std::move(waiting_.begin(), end, std::back_inserter(ready_));
    waiting_.erase(waiting_.begin(), end);
    return !ready_.empty();
  }

  void deliver() override {
    for (const batch& each : ready_) {
      for (const State& solution : each.solutions) consume_unless_halted(solution);
    }
    ready_.clear();
  }

  question& question_;
  consumer consumer_;
  std::uint64_t most_calls_ = question_.settings.solution_limit.value_or(unlimited);
  bool dropped_ = false;  ///< whether the consumer will not see all that was found
  std::size_t threads_ = 1;
  std::size_t batch_size_ = 0;
  std::vector<batch> waiting_;  ///< in search order
  std::vector<batch> ready_;    ///< the calling thread's
};

}  // namespace backtrack::detail
