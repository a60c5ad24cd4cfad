// The walker's stack: frames at fixed addresses on the heap, charged to the memory limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/problem/candidates.hpp"
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::detail {

/// One depth of the search. A frame is used again and again, and its state keeps its capacity.
template <problem P>
struct frame : node {
  /// With `undo` all frames share the walker's one state, and each keeps the move to take back.
  using own_state = std::conditional_t<has_undo<P>, unknown, state_t<P>>;
  using own_move = std::conditional_t<has_undo<P>, std::optional<move_t<P>>, unknown>;

  frame(frame* above, own_state start)
      : node{above, above != nullptr ? above->depth + 1 : 0}, state(std::move(start)) {}

  frame* up() const { return static_cast<frame*>(parent); }

  frame* child = nullptr;  ///< null until it is needed, and always at the depth limit
  frame* back = up();      ///< where to go on when its candidates run out
  std::size_t end = open_end;
  [[no_unique_address]] own_state state;
  [[no_unique_address]] own_move move{};
  std::optional<candidate_list<P>> candidates{};
};

/// For the copies of a walker's path that pauses, splits and snapshots make, and their spare room.
inline constexpr std::size_t path_bytes_per_depth = 9 * sizeof(std::size_t);

/// Frames in blocks of growing size.
template <problem P>
class frame_stack {
 public:
  /// `extra` is what a question spends on each depth, in bytes.
  frame_stack(shared_limits& limits, std::size_t extra)
      : claim_{limits}, frame_bytes_{sizeof(frame<P>) + path_bytes_per_depth + extra} {}
  frame_stack(const frame_stack&) = delete;
  frame_stack& operator=(const frame_stack&) = delete;
  ~frame_stack() { clear(); }

  /// Adds a frame below the deepest. Returns null if the memory limit has no room for it.
  BACKTRACK_NOINLINE frame<P>* push(const typename frame<P>::own_state& state) {
    if (room_ == 0 && !add_block()) return nullptr;
    deepest_ = std::construct_at(vacant_, deepest_, state);
    ++vacant_;
    --room_;
    return deepest_;
  }

  frame<P>* deepest() const { return deepest_; }

  BACKTRACK_NOINLINE void clear() {
    while (deepest_ != nullptr) std::destroy_at(std::exchange(deepest_, deepest_->up()));
    while (blocks_ > 0) {
      const block& last = block_[--blocks_];
      std::allocator<frame<P>>{}.deallocate(last.frames, last.size);
    }
    claim_.resize(0);
    capacity_ = room_ = 0;
  }

 private:
  struct block {
    frame<P>* frames;
    std::size_t size;
  };

  /// Doubles the capacity, or takes the largest part of that which leaves as much for a cache. So
  /// the number of blocks is logarithmic, unless other threads give memory back.
  bool add_block() {
    if (blocks_ == block_.size()) return false;
    std::size_t size = std::max<std::size_t>(capacity_, sizeof(frame<P>) <= 128 ? 8 : 1);
    while (size > 0 && !claim_.resize((capacity_ + size) * frame_bytes_, (size - 1) * frame_bytes_))
      size /= 2;
    if (size == 0) return false;
    capacity_ += size;
    vacant_ = std::allocator<frame<P>>{}.allocate(size);
    block_[blocks_++] = {vacant_, size};
    room_ = size;
    return true;
  }

  memory_claim claim_;
  std::size_t frame_bytes_;
  frame<P>* deepest_ = nullptr;
  frame<P>* vacant_ = nullptr;
  std::size_t room_ = 0;
  std::size_t capacity_ = 0;
  std::size_t blocks_ = 0;
  std::array<block, 160> block_;  // only the first `blocks_` are set
};

}  // namespace backtrack::detail
