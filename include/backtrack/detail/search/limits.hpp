// What all the walkers of one search have in common: the signal to stop, and the limits.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/support/clock.hpp"
#include "backtrack/detail/support/integers.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

/// Every member may be called from any thread.
class shared_limits {
 public:
  /// The most steps that a walker may be given at once.
  static constexpr std::int64_t longest_slice = std::int64_t{1} << 28;

  shared_limits() = default;
  explicit shared_limits(const options& settings)
      : depth_limit_{settings.depth_limit.value_or(open_end)},
        memory_limit_{settings.memory_limit.value_or(std::size_t{1} << 30)},
        counts_solutions_{settings.solution_limit.has_value()},
        solutions_left_{settings.solution_limit.value_or(unlimited)},
        memory_left_{memory_limit_} {}

  /// A walker counts down from this threshold plus its steps, and pauses on reaching it. So raising
  /// the threshold interrupts all walkers, at no cost beyond that one comparison.
  std::int64_t interrupt_threshold() const { return load_relaxed(threshold_); }
  void interrupt() { threshold_.fetch_add(2 * longest_slice); }

  /// Whoever reads this, and then finds the search not halted, will be interrupted by a later halt.
  std::int64_t starting_threshold() const { return threshold_.load(); }

  /// How long a pause has lately taken. Interruptions by the clock should be much further apart.
  seconds pause_cost() const { return seconds{pause_cost_.load(std::memory_order_relaxed)}; }
  void note_pause(seconds cost) { pause_cost_.store(cost.count(), std::memory_order_relaxed); }

  /// Ends the search. The first reason given stands.
  void halt(outcome reason) {
    if (reason != outcome::node_limit && reason != outcome::solution_limit) lasting_ = reason;
    outcome running = outcome::complete;
    why_.compare_exchange_strong(running, reason);
    interrupt();
  }
  bool halted() const { return why() != outcome::complete; }
  outcome why() const { return why_.load(); }

  /// By anything but the node or the solution limit.
  bool halted_for_good() const { return lasting_ != outcome::complete; }
  /// The latest such reason.
  outcome lasting_reason() const { return lasting_; }

  /// Lifts a halt that isn't for good, and allows that many `solutions`. No walker may be running.
  void resume(std::uint64_t solutions) {
    solutions_left_ = solutions;
    why_ = outcome::complete;
    if (halted_for_good()) halt(lasting_);
    if (solutions == 0) halt(outcome::solution_limit);
  }

  /// Takes all of `count` solutions from the limit, or none. Taking the last halts the search.
  bool claim_solutions(std::uint64_t count) {
    if (!counts_solutions_) [[likely]]
      return true;
    if (!take(solutions_left_, count)) return false;
    if (count > 0 && solutions_left_ == 0) halt(outcome::solution_limit);
    return true;
  }
  std::uint64_t solutions_left() const { return solutions_left_; }

  /// Takes `bytes` from the memory limit, provided that `reserve` bytes remain.
  bool claim_memory(std::size_t bytes, std::size_t reserve = 0) {
    return take(memory_left_, bytes, reserve);
  }
  std::size_t memory_limit() const { return memory_limit_; }
  std::size_t memory_left() const { return memory_left_; }
  void return_memory(std::size_t bytes) { memory_left_ += bytes; }

  /// What an advisor must leave to the walkers: half of the memory that no other search may take.
  std::size_t walkers_reserve() const { return (memory_limit_ - set_aside_) / 2; }
  /// For such a search, before the walkers start.
  void set_aside(std::size_t bytes) { set_aside_ = bytes; }

  /// Halts the search, and throws `search_halted`.
  [[noreturn]] void run_out_of_memory();

  std::size_t depth_limit() const { return depth_limit_; }

 private:
  static bool take(std::atomic<std::uint64_t>& stock, std::uint64_t amount,
                   std::uint64_t reserve = 0) {
    std::uint64_t left = stock.load(std::memory_order_relaxed);
    while (left >= amount && left - amount >= reserve) {
      if (stock.compare_exchange_weak(left, left - amount)) return true;
    }
    return false;
  }

  alignas(64) std::atomic<std::int64_t> threshold_{0};
  std::atomic<outcome> why_{outcome::complete};
  std::atomic<outcome> lasting_{outcome::complete};
  std::size_t depth_limit_ = open_end;
  std::size_t memory_limit_ = open_end;
  std::size_t set_aside_ = 0;
  bool counts_solutions_ = false;

  // These change often, so they stay off the cache line that every step reads.
  alignas(64) std::atomic<std::uint64_t> solutions_left_{unlimited};
  std::atomic<std::uint64_t> memory_left_{unlimited};
  std::atomic<double> pause_cost_{0};
};

/// Ends long work once the search is halted. The limits say why.
struct search_halted {};

inline void shared_limits::run_out_of_memory() {
  halt(outcome::memory_limit);
  throw search_halted{};
}

inline void throw_if_halted(const shared_limits& limits) {
  if (limits.halted()) throw search_halted{};
}

}  // namespace backtrack::detail
