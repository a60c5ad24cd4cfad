// The states along a walker's path, and the moves between them.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "backtrack/detail/engines/frames.hpp"
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/library_problem.hpp"

namespace backtrack::detail {

/// Hides whether each frame has a copy of the state, or all share one that `undo` restores.
template <problem P>
class state_stack {
  using frame = detail::frame<P>;
  using state = state_t<P>;

 public:
  state_stack(const P& p, shared_limits& limits, std::size_t extra_bytes_per_depth)
      : problem_{p}, limits_{limits}, heap_{limits}, frames_{limits, extra_bytes_per_depth} {}

  const P& subject() const { return problem_; }

  /// The greatest depth since the last `restart`.
  std::size_t deepest() const {
    return frames_.deepest() != nullptr ? frames_.deepest()->depth : 0;
  }

  /// Gives all memory back.
  void clear() {
    frames_.clear();
    if constexpr (has_undo<P>) state_.reset();
    heap_.resize(0);
  }

  /// Whether the memory limit has room for what the one state holds on the heap, and for its next
  /// growth.
  bool has_room() {
    if constexpr (has_undo<P> && knows_heap_bytes<state>)
      return heap_.resize(heap_bytes_of(*state_) + library_hooks<state>::growth_bytes(*state_));
    return true;
  }

  /// Starts again with the root's frame, which is null if the memory limit has no room for it. It
  /// may throw `search_halted`.
  frame* restart() {
    clear();
    if constexpr (has_undo<P>) {
      state_.emplace(root_of(problem_, limits_));
      return frames_.push({});
    } else {
      return frames_.push(root_of(problem_, limits_));
    }
  }

  /// Finds a frame for a child of `parent`, or null if there is no room. It links the two unless
  /// the child lies beyond the depth limit.
  BACKTRACK_NOINLINE frame* frame_below(frame& parent, std::size_t depth_limit) {
    frame* const child =
        frames_.deepest() == &parent ? frames_.push(parent.state) : frames_.deepest();
    if (parent.depth < depth_limit) parent.child = child;
    return child;
  }

  /// With `undo` this is valid only for the frame that the last move led to.
  BACKTRACK_INLINE state& state_at(frame& here) {
    if constexpr (has_undo<P>) {
      return *state_;
    } else {
      return here.state;
    }
  }

  /// Gives `here` its candidates, and returns the place of the first.
  BACKTRACK_INLINE auto open(frame& here) {
    return here.candidates.emplace(problem_, state_at(here)).load();
  }

  BACKTRACK_INLINE static void close(frame& here) {
    if constexpr (!std::is_trivially_destructible_v<candidate_list<P>>) here.candidates.reset();
  }

  /// Gives `child` the state after `move`, and says whether that is a node. Either way the move
  /// must be taken back, or remembered for `retreat`.
  BACKTRACK_INLINE bool step(const frame& parent, frame& child, const move_t<P>& move) {
    if constexpr (has_undo<P>) {
      return try_apply(problem_, *state_, move, limits_);
    } else if constexpr (std::is_trivially_copyable_v<state> && sizeof(state) <= 64) {
      state in_registers = parent.state;
      const bool alive = try_apply(problem_, in_registers, move);
      child.state = in_registers;
      return alive;
    } else {
      child.state = parent.state;
      return try_apply(problem_, child.state, move);
    }
  }

  BACKTRACK_INLINE void take_back(const move_t<P>& move) {
    if constexpr (has_undo<P>) problem_.undo(*state_, move);
  }

  BACKTRACK_INLINE static void remember(frame& parent, const move_t<P>& move) {
    if constexpr (has_undo<P>) parent.move.emplace(move);
  }

  /// Leaves `here` for its parent, whose state is then valid again.
  BACKTRACK_INLINE frame* retreat(frame& here) {
    close(here);
    if constexpr (has_undo<P>) take_back(*here.up()->move);
    return here.up();
  }

  /// Takes the candidate at which `parent` stands, and says whether that leads to a node.
  bool follow(frame& parent, frame& child) {
    const std::optional<move_t<P>> move = parent.candidates->current_move();
    if (!move) return false;
    remember(parent, *move);
    return problem_.feasible(std::as_const(state_at(parent)), *move) && step(parent, child, *move);
  }

 private:
  const P& problem_;
  shared_limits& limits_;
  memory_claim heap_;
  [[no_unique_address]] std::conditional_t<has_undo<P>, std::optional<state>, unknown> state_{};
  frame_stack<P> frames_;  // after the state, which its ranges may point into
};

}  // namespace backtrack::detail
