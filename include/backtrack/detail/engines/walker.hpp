// The scalar engine: the textbook recursion as a loop that can pause anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/frames.hpp"
#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/model/members.hpp"

namespace backtrack::detail {

/// Walks one piece at a time. Between calls, every frame above the top one is at the candidate that
/// leads to the next, and all that comes before the top frame's candidate is done.
template <problem P>
class walker {
  using frame = detail::frame<P>;
  using state = state_t<P>;

 public:
  walker(const P& p, controls& shared, std::size_t extra_bytes_per_depth = 0)
      : problem_{p}, shared_{shared}, frames_{shared, extra_bytes_per_depth} {}

  /// Takes on a piece. The next `walk` replays its path.
  void begin(const piece& work) {
    work_ = work;
    stage_ = stage::replaying;
  }

  /// Drops the piece, and gives the stack's memory back.
  void clear() { frames_.clear(); }

  /// Goes on until the piece is finished, the ration is spent, or someone asks for a pause.
  template <visitor<P> Visitor>
  stride walk(Visitor& visitor, ration given) {
    const tank full{shared_.starting_mark() + given.steps, given.nodes};
    if (shared_.halted()) return {};
    tank left = full;
    std::optional<pause> why;
    if (stage_ == stage::replaying) why = replay();
    if (!why && stage_ != stage::scanning) why = settle(visitor, left);
    if (!why) why = scan(visitor, left);
    return {*why, full.fuel - left.fuel, full.nodes - left.nodes};
  }

  /// The solution at which the visitor has just asked for a pause.
  const state& current() { return state_at(*top_); }

  /// What is left of an unfinished piece. Reads integers only.
  void locate(position& here) const {
    here.widths.clear();
    here.replay_cost = 0;
    if (stage_ == stage::replaying) {
      here.rest = work_;
      return;
    }
    here.rest.depth = floor_->depth;
    here.rest.end = floor_->end;
    trace(*top_, here.rest.from);
    if (stage_ != stage::arriving) here.rest.from.push_back(top_->index);
    here.widths.resize(here.rest.from.size());
    for (const frame* f = stage_ == stage::scanning ? top_ : top_->up(); f != nullptr;
         f = f->up()) {
      here.widths[f->depth] = f->candidates->width();
      here.replay_cost += 1 + (candidate_list<P>::can_jump ? 0 : f->index);
    }
  }

  /// Ends the piece earlier: before candidate `end` of the node at `depth`.
  void narrow(std::size_t depth, std::size_t end) {
    floor_->end = open_end;
    while (floor_->depth < depth) floor_ = floor_->child;
    floor_->end = end;
  }

 private:
  /// How far the top frame has got.
  enum class stage {
    replaying,  ///< there is none yet
    arriving,   ///< it has its state, which has not been visited
    reported,   ///< its state is a solution that the visitor has taken
    scanning,   ///< it is going through its candidates
  };

  struct tank {
    std::int64_t fuel;
    std::uint64_t nodes;
  };

  /// What to do after a look at a node.
  enum class next { descend, turn_back, rest, ask_for_nodes };

  /// The loop in which a search spends its time.
  template <visitor<P> Visitor>
  [[gnu::noinline]] pause scan(Visitor& visitor, tank& supply) {
    const P& p = problem_;
    const controls& shared = shared_;
    tank left = supply;
    frame* top = top_;
    auto at = top->candidates->load();
    std::size_t index = top->index;

    const auto park = [&](frame* new_top, pause why) __attribute__((always_inline)) {
      top->candidates->save(at);
      top->index = index;
      top_ = new_top;
      supply = left;
      return index < top->end ? why : pause::finished;
    };

    for (;; top->candidates->advance(at), ++index) {
      while (top->candidates->has_move(at)) {
        if (left.fuel <= shared.mark()) [[unlikely]]
          return park(top, pause::resting);
        --left.fuel;
        const move_t<P> move = top->candidates->move(at);
        if (visitor.cuts(state_at(*top), move)) break;
        if (!p.feasible(std::as_const(state_at(*top)), move)) {
          visitor.rejected(*top, move, index);
          top->candidates->advance(at);
          ++index;
          continue;
        }
        if (index >= top->end) [[unlikely]]
          return park(top, pause::finished);
        top->index = index;

        frame* child = top->child;
        if (child == nullptr) [[unlikely]] {
          child = frame_below(*top);
          if (child == nullptr) return park(top, pause::needs_memory);
          if (child->depth > shared.depth_limit()) {
            if (!look_beyond_limit(visitor, *top, *child, move)) break;
            top->candidates->advance(at);
            ++index;
            continue;
          }
        }

        if (!step(*top, *child, move)) {
          take_back(move);
          visitor.rejected(*top, move, index);
        } else if (const next then = arrive(visitor, *child, left); then == next::turn_back) {
          take_back(move);
        } else if (then != next::descend) [[unlikely]] {
          remember(*top, move);
          return park(child, then == next::rest ? pause::resting : pause::needs_nodes);
        } else if (auto below = open(*child); child->candidates->has_move(below)) {
          remember(*top, move);
          top->candidates->save(at);
          top = child;
          at = below;
          index = 0;
          continue;
        } else {  // dead ends are the commonest nodes, and never become the top frame
          close(*child);
          visitor.leave(*child);
          take_back(move);
        }
        top->candidates->advance(at);
        ++index;
      }

      if (top == floor_) [[unlikely]]
        return park(top, pause::finished);
      if constexpr (has_undo<P>) {  // a long way back is a long run of the user's calls
        if (left.fuel < shared.mark()) [[unlikely]]
          return park(top, pause::resting);
      }
      visitor.leave(*top);
      top = retreat(*top);
      at = top->candidates->load();
      index = top->index;
    }
  }

  /// Visits the state of `here`.
  template <visitor<P> Visitor>
  [[gnu::always_inline]] next arrive(Visitor& visitor, frame& here, tank& left) {
    if (left.nodes == 0) [[unlikely]] {
      stage_ = stage::arriving;
      return next::ask_for_nodes;
    }
    --left.nodes;
    if (problem_.is_solution(std::as_const(state_at(here)))) {
      const reply answer = visitor.solution(state_at(here), here);
      if (answer != reply::go_on) [[unlikely]] {
        stage_ = answer == reply::pause ? stage::reported : stage::arriving;
        left.nodes += answer == reply::refuse ? 1 : 0;
        here.index = 0;
        return next::rest;
      }
      if constexpr (!extends_solutions<P>) return next::turn_back;
    }
    return enter(visitor, here, left);
  }

  template <visitor<P> Visitor>
  [[gnu::always_inline]] next enter(Visitor& visitor, frame& here, tank& left) {
    const verdict told = visitor.enter(state_at(here), here, left.nodes);
    left.nodes -= told.nodes;
    left.fuel -= static_cast<std::int64_t>(told.nodes);
    return told.descend ? next::descend : next::turn_back;
  }

  /// Finishes the visit to the top frame, which a pause has split or a piece starts with.
  template <visitor<P> Visitor>
  std::optional<pause> settle(Visitor& visitor, tank& left) {
    next then = next::turn_back;
    if (stage_ == stage::arriving) {
      then = arrive(visitor, *top_, left);
    } else if constexpr (extends_solutions<P>) {
      then = enter(visitor, *top_, left);
    }
    if (then == next::rest) return pause::resting;
    if (then == next::ask_for_nodes) return pause::needs_nodes;
    stage_ = stage::scanning;
    if (then == next::descend) {
      open(*top_);
      top_->index = 0;
      return std::nullopt;
    }
    return next_sibling();
  }

  /// Leaves the top frame for the next candidate of its parent.
  std::optional<pause> next_sibling() {
    if (top_ == floor_) return pause::finished;
    top_ = retreat(*top_);
    auto at = top_->candidates->load();
    top_->candidates->advance(at);
    top_->candidates->save(at);
    ++top_->index;
    return std::nullopt;
  }

  /// Rebuilds the frames along the path of the piece.
  [[gnu::noinline]] std::optional<pause> replay() {
    frames_.clear();
    if constexpr (has_undo<P>) {
      state_.emplace(problem_.root());
      top_ = frames_.push({});
    } else {
      top_ = frames_.push(problem_.root());
    }
    const bool starts_at_a_node = work_.depth == work_.from.size();
    const auto go_on = [this] { return !shared_.halted(); };
    for (floor_ = top_; top_ != nullptr; top_ = top_->child) {
      if (top_->depth == work_.depth) {
        floor_ = top_;
        floor_->end = work_.end;
      }
      if (top_->depth == work_.from.size()) {
        stage_ = stage::arriving;
        return std::nullopt;
      }
      const bool last = !starts_at_a_node && top_->depth + 1 == work_.from.size();
      if (is_final(problem_, state_at(*top_))) {
        if (!last) break;
        stage_ = stage::scanning;
        return next_sibling();
      }
      open(*top_);
      top_->index = work_.from[top_->depth];
      if (!go_on() || !top_->candidates->skip_to(top_->index, go_on)) return pause::resting;
      if (last) {
        stage_ = stage::scanning;
        return std::nullopt;
      }
      frame* const child = frame_below(*top_);
      if (child == nullptr) return pause::needs_memory;
      if (child != top_->child || !follow(*top_, *child)) break;
    }
    if (top_ == nullptr) return pause::needs_memory;
    throw std::runtime_error{
        "backtrack: a path that led to a node no longer does; the problem has changed, or its "
        "functions break a promise (try verify)"};
  }

  /// Takes the candidate at which `parent` stands.
  bool follow(frame& parent, frame& child) {
    auto at = parent.candidates->load();
    if (!parent.candidates->has_move(at)) return false;
    const move_t<P> move = parent.candidates->move(at);
    remember(parent, move);
    return problem_.feasible(std::as_const(state_at(parent)), move) && step(parent, child, move);
  }

  /// Shows the visitor a node that is too deep. Returns whether to go on with its siblings.
  template <visitor<P> Visitor>
  [[gnu::noinline]] bool look_beyond_limit(Visitor& visitor, frame& parent, frame& child,
                                           move_t<P> move) {
    bool go_on = true;
    if (step(parent, child, move)) {
      shared_.leave_out();
      go_on = visitor.left_out(state_at(child), child);
    }
    take_back(move);
    return go_on;
  }

  /// Finds a frame for a child of `parent`, and links it unless it lies beyond the depth limit.
  frame* frame_below(frame& parent) {
    frame* const child =
        frames_.deepest() == &parent ? frames_.push(parent.state) : frames_.deepest();
    if (parent.depth < shared_.depth_limit()) parent.child = child;
    return child;
  }

  /// Gives `child` the state after `move`, and says whether that is a node.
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

  [[gnu::always_inline]] void remember(frame& parent, const move_t<P>& move) {
    if constexpr (has_undo<P>) parent.move.emplace(move);
  }

  [[gnu::always_inline]] void take_back(const move_t<P>& move) {
    if constexpr (has_undo<P>) problem_.undo(*state_, move);
  }

  [[gnu::always_inline]] auto open(frame& here) {
    return here.candidates.emplace(problem_, state_at(here)).load();
  }

  [[gnu::always_inline]] static void close(frame& here) {
    if constexpr (!std::is_trivially_destructible_v<candidate_list<P>>) here.candidates.reset();
  }

  /// Leaves `here` for its parent, whose state is then valid again.
  [[gnu::always_inline]] frame* retreat(frame& here) {
    close(here);
    if constexpr (has_undo<P>) take_back(*here.up()->move);
    return here.up();
  }

  [[gnu::always_inline]] state& state_at(frame& here) {
    if constexpr (has_undo<P>) {
      return *state_;
    } else {
      return here.state;
    }
  }

  const P& problem_;
  controls& shared_;
  [[no_unique_address]] std::conditional_t<has_undo<P>, std::optional<state>, unknown> state_{};
  frame* top_ = nullptr;
  frame* floor_ = nullptr;  ///< the frame in whose candidates the piece ends
  stage stage_ = stage::replaying;
  piece work_;
  frame_stack<P> frames_;  // after the state, which its ranges may point into
};

}  // namespace backtrack::detail
