// A walker that stops at each solution, and goes on only when it is asked to.
#pragma once

#include <cstddef>
#include <utility>
#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/problem/repeated_key.hpp"
#include "backtrack/detail/search/out_of_memory.hpp"

namespace backtrack::detail {

template <problem P>
class lazy_search : public visitor_defaults<P> {
 public:
  explicit lazy_search(P p) : problem_(std::move(p)) {
    walker_.take_advice();
    walker_.begin({});
  }

  /// Takes a slice, which ends at the next solution if not before. It may throw `out_of_memory`.
  time_slice advance(budget given);

  /// A search that has thrown is at its end.
  bool has_ended() const { return has_ended_; }

  // Of the last slice.
  const state_t<P>* found() { return found_ != nullptr ? &walker_.current() : nullptr; }
  path where() const { return path_of(*found_); }

  /// From any thread, it ends the slice early.
  void interrupt() { limits_.interrupt(); }

  // For a range, which finds a solution only once that is looked at.

  void skip() { ++pending_; }

  /// Null at the end.
  const state_t<P>* current() {
    while (pending_ > 0 && !has_ended_) {
      advance({shared_limits::longest_slice, unlimited});
      pending_ -= found_ != nullptr ? 1 : 0;
    }
    return has_ended_ ? nullptr : found();
  }

  solution_reply solution(const state_t<P>& /*state*/, const node& here) {
    found_ = &here;
    return solution_reply::pause;
  }

 private:
  [[noreturn]] BACKTRACK_NOINLINE void give_up() {
    position here;
    walker_.locate(here);
    walker_.clear();
    throw_out_of_memory(repeats_key(problem_, here.rest.from));
  }

  P problem_;
  shared_limits limits_{options{}};
  walker<P> walker_{problem_, limits_};
  const node* found_ = nullptr;
  bool has_ended_ = false;
  std::size_t pending_ = 1;  ///< solutions to find before the current one is in hand
};

template <problem P>
time_slice lazy_search<P>::advance(budget given) {
  found_ = nullptr;
  if (std::exchange(has_ended_, true)) return {pause_reason::finished};
  const time_slice done = walker_.walk(*this, given);
  if (done.why == pause_reason::needs_memory || limits_.halted()) give_up();
  has_ended_ = found_ == nullptr && done.why == pause_reason::finished;
  return done;
}

}  // namespace backtrack::detail
