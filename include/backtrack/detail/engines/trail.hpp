// The states along a walker's path, and the moves between them.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/frames.hpp"
#include "backtrack/detail/model/members.hpp"

namespace backtrack::detail {

/// Hides whether each frame has a copy of the state, or all share one that `undo` restores.
template <problem P>
class trail {
  using frame = detail::frame<P>;
  using state = state_t<P>;

 public:
  trail(const P& p, controls& shared, std::size_t extra_bytes_per_depth)
      : problem_{p}, frames_{shared, extra_bytes_per_depth} {}

  const P& subject() const { return problem_; }

  /// Gives all memory back.
  void clear() { frames_.clear(); }

  /// Starts again with the root's frame, which is null if the memory limit has no room for it.
  frame* restart() {
    clear();
    if constexpr (has_undo<P>) {
      state_.emplace(problem_.root());
      return frames_.push({});
    } else {
      return frames_.push(problem_.root());
    }
  }

  /// Finds a frame for a child of `parent`, or null if there is no room. It links the two unless
  /// the child lies beyond the depth limit.
  [[gnu::noinline]] frame* frame_below(frame& parent, std::size_t depth_limit) {
    frame* const child =
        frames_.deepest() == &parent ? frames_.push(parent.state) : frames_.deepest();
    if (parent.depth < depth_limit) parent.child = child;
    return child;
  }

  /// With `undo` this is valid only for the frame that the last move led to.
  [[gnu::always_inline]] state& state_at(frame& here) {
    if constexpr (has_undo<P>) {
      return *state_;
    } else {
      return here.state;
    }
  }

  /// Gives `here` its candidates, and returns the place of the first.
  [[gnu::always_inline]] auto open(frame& here) {
    return here.candidates.emplace(problem_, state_at(here)).load();
  }

  [[gnu::always_inline]] static void close(frame& here) {
    if constexpr (!std::is_trivially_destructible_v<candidate_list<P>>) here.candidates.reset();
  }

  /// Gives `child` the state after `move`, and says whether that is a node. Either way the move
  /// must be taken back, or remembered for `retreat`.
  [[gnu::always_inline]] bool step(const frame& parent, frame& child, const move_t<P>& move) {
    if constexpr (has_undo<P>) {
      return try_apply(problem_, *state_, move);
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

  [[gnu::always_inline]] void take_back(const move_t<P>& move) {
    if constexpr (has_undo<P>) problem_.undo(*state_, move);
  }

  [[gnu::always_inline]] static void remember(frame& parent, const move_t<P>& move) {
    if constexpr (has_undo<P>) parent.move.emplace(move);
  }

  /// Leaves `here` for its parent, whose state is then valid again.
  [[gnu::always_inline]] frame* retreat(frame& here) {
    close(here);
    if constexpr (has_undo<P>) take_back(*here.up()->move);
    return here.up();
  }

  /// Takes the candidate at which `parent` stands, and says whether that leads to a node.
  bool follow(frame& parent, frame& child) {
    auto at = parent.candidates->load();
    if (!parent.candidates->has_move(at)) return false;
    const move_t<P> move = parent.candidates->move(at);
    remember(parent, move);
    return problem_.feasible(std::as_const(state_at(parent)), move) && step(parent, child, move);
  }

 private:
  const P& problem_;
  [[no_unique_address]] std::conditional_t<has_undo<P>, std::optional<state>, unknown> state_{};
  frame_stack<P> frames_;  // after the state, which its ranges may point into
};

}  // namespace backtrack::detail
