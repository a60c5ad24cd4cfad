// What all the walkers of one search share: the signal to stop, and the limits that they draw on.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/model/clock.hpp"
#include "backtrack/detail/model/integers.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

/// Every member may be called from any thread.
class controls {
 public:
  /// The most steps that a walker may be given at once.
  static constexpr std::int64_t longest_stride = std::int64_t{1} << 28;

  controls() = default;
  explicit controls(const options& settings)
      : depth_limit_{settings.depth_limit.value_or(open_end)},
        counts_solutions_{settings.solution_limit.has_value()},
        solutions_left_{settings.solution_limit.value_or(unlimited)},
        memory_left_{settings.memory_limit} {}

  /// A walker starts with fuel of `mark() + steps`, burns one a step, and pauses when its fuel is
  /// below the mark. Raising the mark interrupts all walkers, at no cost beyond that comparison.
  std::int64_t mark() const {
#ifdef __x86_64__
    // A relaxed load. Written as one, it would make compilers reload all else at every step too.
    std::int64_t value = 0;
    __asm__ volatile("mov {%1, %0|%0, %1}" : "=r"(value) : "m"(mark_));
    return value;
#else
    return mark_.load(std::memory_order_relaxed);
#endif
  }
  void interrupt() { mark_.fetch_add(2 * longest_stride); }

  /// How long a pause has lately taken. Interruptions by the clock should be much further apart.
  seconds pause_cost() const { return seconds{pause_cost_.load(std::memory_order_relaxed)}; }
  void note_pause(seconds cost) { pause_cost_.store(cost.count(), std::memory_order_relaxed); }

  /// The mark to start from. Whoever reads it and then finds the search not halted will be
  /// interrupted by a later `halt`.
  std::int64_t starting_mark() const { return mark_.load(); }

  /// Ends the search. The first reason given stands.
  void halt(outcome reason) {
    if (reason != outcome::node_limit && reason != outcome::solution_limit) lasting_ = reason;
    outcome running = outcome::complete;
    why_.compare_exchange_strong(running, reason);
    interrupt();
  }
  bool halted() const { return why() != outcome::complete; }
  bool halted_for_good() const { return lasting_ != outcome::complete; }  ///< not by a quota
  outcome why() const { return why_.load(); }

  /// Lifts a halt that only a quota has caused, and sets a new one. No walker may be running.
  void resume(std::uint64_t solutions) {
    solutions_left_ = solutions;
    why_ = outcome::complete;
    if (const outcome reason = lasting_; reason != outcome::complete) halt(reason);
  }

  /// Takes all of `count` solutions from the limit, or none. Taking the last halts the search.
  bool claim_solutions(std::uint64_t count) {
    if (!counts_solutions_) [[likely]]
      return true;
    if (!take(solutions_left_, count, std::uint64_t{0})) return false;
    if (count > 0 && solutions_left_ == 0) halt(outcome::solution_limit);
    return true;
  }

  /// Takes `count` solutions from the limit, or all that are left. No walker may be running.
  void deduct_solutions(std::uint64_t count) {
    claim_solutions(std::min(count, solutions_left_.load()));
  }

  /// For a search that has no thread to watch the clock: `check_deadline` then does.
  void set_deadline(clock::time_point start, seconds limit) {
    start_ = start;
    time_limit_ = limit;
  }
  void check_deadline(clock::time_point now) {
    if (now - start_ >= time_limit_) halt(outcome::time_limit);
  }

  /// Takes `bytes` from the memory limit, provided that `spare` bytes remain.
  bool claim_memory(std::size_t bytes, std::size_t spare = 0) {
    return take(memory_left_, bytes, spare);
  }
  void return_memory(std::size_t bytes) { memory_left_ += bytes; }

  std::size_t depth_limit() const { return depth_limit_; }

  /// Records that the depth limit has hidden a node.
  void leave_out() {
    if (!left_out()) left_out_ = true;
  }
  bool left_out() const { return left_out_; }

 private:
  template <std::unsigned_integral T>
  static bool take(std::atomic<T>& stock, T amount, T spare) {
    T left = stock.load(std::memory_order_relaxed);
    while (left >= amount && left - amount >= spare) {
      if (stock.compare_exchange_weak(left, left - amount)) return true;
    }
    return false;
  }

  alignas(64) std::atomic<std::int64_t> mark_{0};
  std::atomic<outcome> why_{outcome::complete};
  std::atomic<outcome> lasting_{outcome::complete};
  std::atomic<bool> left_out_{false};
  std::size_t depth_limit_ = open_end;
  bool counts_solutions_ = false;
  clock::time_point start_{};
  seconds time_limit_ = seconds::max();

  // These change often, so they stay off the cache line that every step reads.
  alignas(64) std::atomic<std::uint64_t> solutions_left_{unlimited};
  std::atomic<std::size_t> memory_left_{open_end};
  std::atomic<double> pause_cost_{0};
};

}  // namespace backtrack::detail
