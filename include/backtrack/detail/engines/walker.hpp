// The scalar engine: the textbook recursion as a loop that can pause anywhere.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backtrack/detail/engines/controls.hpp"
#include "backtrack/detail/engines/piece.hpp"
#include "backtrack/detail/engines/trail.hpp"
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
      : shared_{shared}, trail_{p, shared, extra_bytes_per_depth} {}

  /// Takes on a piece. The next `walk` replays its path.
  void begin(const piece& work) {
    work_ = work;
    stage_ = stage::replaying;
  }

  /// Drops the piece, and gives the stack's memory back.
  void clear() { trail_.clear(); }

  /// Goes on until the piece is finished, the ration is spent, or someone asks for a pause.
  template <visitor<P> Visitor>
  stride walk(Visitor& visitor, ration given) {
    full_ = {shared_.starting_mark() + given.steps, given.nodes};
    if (shared_.halted()) return {};
    tank left = full_;
    std::optional<pause> why;
    if (stage_ == stage::replaying) why = replay();
    if (!why && stage_ != stage::scanning) why = settle(visitor, left);
    if (!why) why = scan(visitor, left);
    return {*why, full_.fuel - left.fuel, full_.nodes - left.nodes};
  }

  /// The solution at which the visitor has just asked for a pause.
  const state& current() { return trail_.state_at(*top_); }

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
    floor_->back = floor_;
    for (frame* f = top_; f != floor_; f = f->up()) f->back = f->up();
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

  using cursor = typename candidate_list<P>::cursor;

  /// A candidate of a frame.
  struct place {
    frame* top;
    walker::cursor cursor;
    std::size_t index;

    [[gnu::always_inline]] void advance() {
      top->candidates->advance(cursor);
      ++index;
    }
    [[gnu::always_inline]] void save() const {
      top->candidates->save(cursor);
      top->index = index;
    }
  };

  /// What to do after a look at a node.
  enum class next { descend, turn_back, rest, ask_for_nodes };

  // In a large program g++ stops inlining the user's functions, which doubles the time of nodes as
  // small as those with masks. Other problems tend to have a long test, which is faster as a call.

  template <visitor<P> Visitor>
    requires candidate_list<P>::can_peek
  [[gnu::noinline, gnu::flatten]] pause scan(Visitor& visitor, tank& supply) {
    return loop(visitor, supply);
  }

  template <visitor<P> Visitor>
  [[gnu::noinline]] pause scan(Visitor& visitor, tank& supply) {
    return loop(visitor, supply);
  }

  /// The loop in which a search spends its time. The top frame's place is kept in local variables.
  template <visitor<P> Visitor>
  pause loop(Visitor& visitor, tank& supply) {
    tank left = supply;
    place at{top_, top_->candidates->load(), top_->index};
    const auto park = [&](frame* new_top, pause why) __attribute__((always_inline)) {
      at.save();
      top_ = new_top;
      supply = left;
      return at.index < at.top->end ? why : pause::finished;
    };

    for (;;) {
      std::optional<move_t<P>> move;
      if (!seek(visitor, at, left, move)) [[unlikely]]
        return park(at.top, pause::resting);
      if (!move) {
        if (at.top == floor_) [[unlikely]]
          return park(at.top, pause::finished);
        // With `undo`, a long way back is a long run of the user's calls.
        if (has_undo<P> && left.fuel < shared_.mark()) [[unlikely]]
          return park(at.top, pause::resting);
        go_up(visitor, at);
        continue;
      }
      if (at.index >= at.top->end) [[unlikely]]
        return park(at.top, pause::finished);
      at.top->index = at.index;

      frame* child = at.top->child;
      if (child == nullptr) [[unlikely]] {
        child = trail_.frame_below(*at.top, shared_.depth_limit());
        if (child == nullptr) return park(at.top, pause::needs_memory);
        if (child != at.top->child) {
          if (look_beyond_limit(visitor, *at.top, *child, *move)) {
            at.advance();
          } else if (at.top == floor_) {
            return park(at.top, pause::finished);
          } else {
            go_up(visitor, at);
          }
          continue;
        }
      }

      if (!trail_.step(*at.top, *child, *move)) {
        visitor.rejected(*at.top, *move, at.index);
      } else if (const next then = visit(visitor, *child, left); then == next::descend) {
        if (const auto first = trail_.open(*child); go_down<Visitor>(at, *child, first, *move))
          continue;
        trail_.close(*child);  // dead ends are the commonest nodes, and never become the top frame
        leave(visitor);
      } else if (then != next::turn_back) [[unlikely]] {
        trail_.remember(*at.top, *move);
        return park(child, then == next::rest ? pause::resting : pause::needs_nodes);
      }
      trail_.take_back(*move);
      at.advance();
    }
  }

  /// Finds the top frame's next feasible move, if any. False means that the fuel ran out first.
  template <visitor<P> Visitor>
  [[gnu::always_inline]] bool seek(Visitor& visitor, place& at, tank& left,
                                   std::optional<move_t<P>>& found) {
    const state& here = trail_.state_at(*at.top);
    for (; at.top->candidates->has_move(at.cursor); at.advance()) {
      if (left.fuel <= shared_.mark()) [[unlikely]]
        return false;
      --left.fuel;
      const move_t<P>& move = found.emplace(at.top->candidates->move(at.cursor));
      if (visitor.cuts(here, move, *at.top, at.index)) break;
      if (trail_.subject().feasible(here, move)) return true;
      visitor.rejected(*at.top, move, at.index);
    }
    found.reset();
    return true;
  }

  /// Where nothing happens on the way up, a frame at its last candidate is never returned to. That
  /// saves the branch that processors find hardest to predict.
  template <visitor<P> Visitor>
  static constexpr bool skips_exhausted =
      candidate_list<P>::can_peek && !has_undo<P> && !hears_leaving<Visitor>;

  /// Makes `child` the top frame, if it has a candidate.
  template <visitor<P> Visitor>
  [[gnu::always_inline]] bool go_down(place& at, frame& child, cursor first,
                                      const move_t<P>& move) {
    if (!child.candidates->has_move(first)) return false;
    trail_.remember(*at.top, move);
    at.top->candidates->save(at.cursor);
    if constexpr (skips_exhausted<Visitor>) {
      frame* const further = at.top->back;
      child.back = candidate_list<P>::has_next(at.cursor) ? at.top : further;
    }
    at = {&child, first, 0};
    return true;
  }

  template <visitor<P> Visitor>
  [[gnu::always_inline]] void go_up(Visitor& visitor, place& at) {
    leave(visitor);
    frame* const above = skips_exhausted<Visitor> ? at.top->back : trail_.retreat(*at.top);
    at = {above, above->candidates->load(), above->index};
    at.advance();
  }

  template <visitor<P> Visitor>
  [[gnu::always_inline]] static void leave(Visitor& visitor) {
    if constexpr (hears_leaving<Visitor>) visitor.leave();
  }

  /// Counts the node `here`, and reports it if it is a solution.
  template <visitor<P> Visitor>
  [[gnu::always_inline]] next arrive(Visitor& visitor, frame& here, tank& left) {
    if (left.nodes == 0) [[unlikely]] {
      stage_ = stage::arriving;
      return next::ask_for_nodes;
    }
    --left.nodes;
    if (trail_.subject().is_solution(std::as_const(trail_.state_at(here)))) {
      const reply answer = visitor.solution(trail_.state_at(here), here);
      if (answer != reply::go_on) [[unlikely]] {
        stage_ = answer == reply::pause ? stage::reported : stage::arriving;
        left.nodes += answer == reply::refuse ? 1 : 0;
        here.index = 0;
        return next::rest;
      }
      if constexpr (!extends_solutions<P>) return next::turn_back;
    }
    return next::descend;
  }

  template <visitor<P> Visitor>
  [[gnu::always_inline]] next visit(Visitor& visitor, frame& here, tank& left) {
    const next then = arrive(visitor, here, left);
    return then == next::descend ? enter(visitor, here, left) : then;
  }

  template <visitor<P> Visitor>
  [[gnu::always_inline]] next enter(Visitor& visitor, frame& here, tank& left) {
    const verdict told = visitor.enter(trail_.state_at(here), here,
                                       {full_.fuel - left.fuel, full_.nodes - left.nodes});
    left.fuel -= told.spent.steps;
    left.nodes -= told.spent.nodes;
    return told.descend ? next::descend : next::turn_back;
  }

  /// Finishes the visit to the top frame, which a pause has split or a piece starts with.
  template <visitor<P> Visitor>
  std::optional<pause> settle(Visitor& visitor, tank& left) {
    next then = next::turn_back;
    if (stage_ == stage::arriving) {
      then = arrive(visitor, *top_, left);
    } else if constexpr (extends_solutions<P>) {
      then = next::descend;
    }
    // What a visitor does on entering is for a whole subtree, and the piece may have only its top.
    if (then == next::descend && top_->end == open_end) then = enter(visitor, *top_, left);
    if (then == next::rest) return pause::resting;
    if (then == next::ask_for_nodes) return pause::needs_nodes;
    stage_ = stage::scanning;
    if (then == next::descend) {
      trail_.open(*top_);
      top_->index = 0;
      if (top_ != floor_) top_->back = top_->up();
      return std::nullopt;
    }
    return next_sibling();
  }

  /// Leaves the top frame for the next candidate of its parent.
  std::optional<pause> next_sibling() {
    if (top_ == floor_) return pause::finished;
    top_ = trail_.retreat(*top_);
    place at{top_, top_->candidates->load(), top_->index};
    at.advance();
    at.save();
    return std::nullopt;
  }

  /// Rebuilds the frames along the path of the piece.
  [[gnu::noinline]] std::optional<pause> replay() {
    top_ = trail_.restart();
    const bool starts_at_a_node = work_.depth == work_.from.size();
    const auto go_on = [this] { return !shared_.halted(); };
    for (floor_ = top_; top_ != nullptr; top_ = top_->child) {
      if (top_->depth == work_.depth) {
        floor_ = top_;
        floor_->end = work_.end;
        floor_->back = floor_;
      }
      if (top_->depth == work_.from.size()) {
        stage_ = stage::arriving;
        return std::nullopt;
      }
      const bool last = !starts_at_a_node && top_->depth + 1 == work_.from.size();
      if (is_final(trail_.subject(), trail_.state_at(*top_))) {
        if (!last) break;
        stage_ = stage::scanning;
        return next_sibling();
      }
      trail_.open(*top_);
      top_->index = work_.from[top_->depth];
      if (!go_on() || !top_->candidates->skip_to(top_->index, go_on)) return pause::resting;
      if (last) {
        stage_ = stage::scanning;
        return std::nullopt;
      }
      frame* const child = trail_.frame_below(*top_, shared_.depth_limit());
      if (child == nullptr) return pause::needs_memory;
      if (child != top_->child || !trail_.follow(*top_, *child)) break;
    }
    if (top_ == nullptr) return pause::needs_memory;
    throw std::runtime_error{
        "backtrack: a path that led to a node no longer does; the problem has changed, or its "
        "functions break a promise (try verify)"};
  }

  /// Shows the visitor a node that is too deep. Returns whether to go on with its siblings.
  template <visitor<P> Visitor>
  [[gnu::noinline]] bool look_beyond_limit(Visitor& visitor, frame& parent, frame& child,
                                           move_t<P> move) {
    bool go_on = true;
    if (trail_.step(parent, child, move)) {
      shared_.leave_out();
      go_on = visitor.left_out(trail_.state_at(child), child);
    }
    trail_.take_back(move);
    return go_on;
  }

  controls& shared_;
  trail<P> trail_;
  frame* top_ = nullptr;
  frame* floor_ = nullptr;  ///< the frame in whose candidates the piece ends
  stage stage_ = stage::replaying;
  tank full_{};  ///< at the start of this stride
  piece work_;
};

}  // namespace backtrack::detail
