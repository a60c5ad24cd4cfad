// The scalar engine: the textbook recursion as a loop that can pause anywhere.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <utility>

#include "backtrack/detail/engines/state_stack.hpp"
#include "backtrack/detail/engines/visitor.hpp"
#include "backtrack/detail/problem/members.hpp"
#include "backtrack/detail/search/limits.hpp"
#include "backtrack/detail/search/piece.hpp"

namespace backtrack::detail {

/// Walks one piece at a time. Between calls, every frame above the top one is at the candidate that
/// leads to the next, and all that comes before the top frame's candidate is done.
template <problem P>
class walker {
  using frame = detail::frame<P>;
  using state = state_t<P>;

 public:
  walker(const P& p, shared_limits& limits, std::size_t extra_bytes_per_depth = 0)
      : limits_{limits}, states_{p, limits, extra_bytes_per_depth} {}

  /// Takes on a piece. The next `walk` replays its path.
  void begin(const piece& work) {
    work_ = work;
    stage_ = stage::replaying;
    if constexpr (library_problem<P>) {
      if (advisor_) advisor_->forget_path();
    }
  }

  /// From now on it may skip subtrees that have no solution, if the problem can tell it of some.
  void take_advice() {
    if constexpr (library_problem<P>)
      advisor_ = library_hooks<P>::make_advisor(states_.subject(), limits_);
  }

  const advisor_t<P>& advisor() const { return advisor_; }

  /// The greatest depth that it has reached in its piece.
  std::size_t deepest() const { return states_.deepest(); }

  /// Drops the piece, and gives the stack's memory back.
  void clear() { states_.clear(); }

  /// Goes on until the piece is finished, the budget is spent, or someone asks for a pause.
  template <visitor<P> Visitor>
  time_slice walk(Visitor& visitor, budget given) {
    if constexpr (library_problem<P>) {
      if (advisor_) return walk_with_advice(visitor, given);
    }
    return walk_alone(visitor, given);
  }

  /// The solution at which the visitor has just asked for a pause.
  const state& current() { return states_.state_at(*top_); }

  /// What is left of an unfinished piece. Reads integers only.
  void locate(position& here) const {
    here.widths.clear();
    here.replay_cost = 0;
    if (stage_ == stage::replaying) {
      here.rest = work_;
      return;
    }
    here.rest.depth = base_->depth;
    here.rest.end = base_->end;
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
    base_->end = open_end;
    while (base_->depth < depth) base_ = base_->child;
    base_->end = end;
    base_->back = base_;
    for (frame* f = top_; f != base_; f = f->up()) f->back = f->up();
  }

 private:
  /// How far the top frame has got.
  enum class stage {
    replaying,  ///< there is none yet
    arriving,   ///< it has its state, which has not been visited
    reported,   ///< its state is a solution that the visitor has taken
    scanning,   ///< it is going through its candidates
  };

  struct remaining {
    std::int64_t steps_left;  ///< above the interrupt threshold
    std::uint64_t nodes;
  };

  using cursor = typename candidate_list<P>::cursor;

  /// A candidate of a frame.
  struct place {
    frame* top;
    walker::cursor cursor;
    std::size_t index;

    BACKTRACK_INLINE void advance() {
      top->candidates->advance(cursor);
      ++index;
    }
    BACKTRACK_INLINE void save() const {
      top->candidates->save(cursor);
      top->index = index;
    }
  };

  /// What to do after a look at a node.
  enum class next { descend, turn_back, yield, ask_for_nodes };

  template <visitor<P> Visitor>
  time_slice walk_alone(Visitor& visitor, budget given) {
    at_start_ = {limits_.starting_threshold() + given.steps, given.nodes};
    if (limits_.halted()) return {};
    remaining left = at_start_;
    std::optional<pause_reason> why;
    if (stage_ == stage::replaying) why = replay();
    if (!why && !states_.has_room()) why = pause_reason::needs_memory;
    if (!why && stage_ != stage::scanning) why = finish_visit(visitor, left);
    if (!why) why = scan(visitor, left);
    return {*why, at_start_.steps_left - left.steps_left, at_start_.nodes - left.nodes};
  }

  /// The two take turns by steps, so the length of a slice has no say in the advice.
  template <visitor<P> Visitor>
  time_slice walk_with_advice(Visitor& visitor, budget given) {
    const std::int64_t threshold = limits_.starting_threshold();
    for (time_slice all;;) {
      const budget left{given.steps - all.steps, given.nodes - all.nodes};
      const std::int64_t due = stage_ == stage::scanning
                                   ? advisor_->steps_until_due()
                                   : std::max<std::int64_t>(advisor_->steps_until_due(), 1);
      const time_slice done =
          due > 0 ? walk_alone(visitor, {std::min(left.steps, due), left.nodes})
                  : library_hooks<P>::advise(*advisor_, states_.state_at(*top_), left);
      if (due > 0) advisor_->note_steps(done.steps);
      all = {done.why, all.steps + done.steps, all.nodes + done.nodes};
      if (all.why == pause_reason::needs_memory && advisor_->give_up())
        all.why = pause_reason::yielded;
      if (all.why != pause_reason::yielded || stage_ != stage::scanning ||
          all.steps >= given.steps || limits_.interrupt_threshold() != threshold ||
          limits_.halted())
        return all;
    }
  }

  // In a large program g++ stops inlining the user's functions, which doubles the time of nodes as
  // small as those with masks. Other problems tend to have a long test, which is faster as a call.

  template <visitor<P> Visitor>
    requires candidate_list<P>::can_peek
  BACKTRACK_PEEL_LOOPS BACKTRACK_FLATTEN BACKTRACK_NOINLINE pause_reason
  scan(Visitor& visitor, remaining& budget_left) {
    return loop(visitor, budget_left);
  }

  template <visitor<P> Visitor>
  BACKTRACK_NOINLINE pause_reason scan(Visitor& visitor, remaining& budget_left) {
    return loop(visitor, budget_left);
  }

  /// The loop in which a search spends its time. The top frame's place is kept in local variables.
  template <visitor<P> Visitor>
  BACKTRACK_PEEL_LOOPS pause_reason loop(Visitor& visitor, remaining& budget_left) {
    remaining left = budget_left;
    place at{top_, top_->candidates->load(), top_->index};
    const auto pause = [&](frame* new_top, pause_reason why) BACKTRACK_INLINE_LAMBDA {
      at.save();
      top_ = new_top;
      budget_left = left;
      return at.index < at.top->end ? why : pause_reason::finished;
    };

    for (;;) {
      std::optional<move_t<P>> move;
      if (!find_move(visitor, at, left, move)) [[unlikely]]
        return pause(at.top, pause_reason::yielded);
      if (!move) {
        if (at.top == base_) [[unlikely]]
          return pause(at.top, pause_reason::finished);
        // With `undo`, a long way back is a long run of the user's calls.
        if (has_undo<P> && left.steps_left < limits_.interrupt_threshold()) [[unlikely]]
          return pause(at.top, pause_reason::yielded);
        go_up(visitor, at);
        continue;
      }
      if (at.index >= at.top->end) [[unlikely]]
        return pause(at.top, pause_reason::finished);
      at.top->index = at.index;

      frame* child = at.top->child;
      if (child == nullptr) [[unlikely]] {
        child = states_.frame_below(*at.top, limits_.depth_limit());
        if (child == nullptr) return pause(at.top, pause_reason::needs_memory);
        if (child != at.top->child) {
          const bool goes_on = look_beyond_limit(visitor, *at.top, *child, *move);
          if (was_interrupted<P>(limits_)) return pause(at.top, pause_reason::yielded);
          if (goes_on) {
            at.advance();
          } else if (at.top == base_) {
            return pause(at.top, pause_reason::finished);
          } else {
            go_up(visitor, at);
          }
          continue;
        }
      }

      if (!states_.step(*at.top, *child, *move)) {
        if (was_interrupted<P>(limits_)) return pause(at.top, pause_reason::yielded);
        visitor.rejected(*at.top, *move, at.index);
      } else if (const next then = visit(visitor, *child, left); then == next::descend) {
        if (const auto first = states_.open(*child); go_down<Visitor>(at, *child, first, *move))
          continue;
        states_.close(*child);  // dead ends are the commonest nodes, and never become the top frame
        leave(visitor);
      } else if (then != next::turn_back) [[unlikely]] {
        states_.remember(*at.top, *move);
        return pause(child,
                     then == next::yield ? pause_reason::yielded : pause_reason::needs_nodes);
      }
      states_.take_back(*move);
      at.advance();
    }
  }

  /// Finds the top frame's next feasible move, if any. False means that the steps ran out first.
  template <visitor<P> Visitor>
  BACKTRACK_INLINE bool find_move(Visitor& visitor, place& at, remaining& left,
                                  std::optional<move_t<P>>& found) {
    if (!at.top->candidates->has_move(at.cursor)) return true;
    if (is_spent(left)) [[unlikely]]
      return false;
    // With its tests at the end, the loop reads what it needs of the state only once.
    for (const state& here = states_.state_at(*at.top);;) {
      --left.steps_left;
      const move_t<P>& move = found.emplace(at.top->candidates->move(at.cursor));
      if (visitor.prunes_rest(here, move, *at.top, at.index)) break;
      if (states_.subject().feasible(here, move)) return true;
      visitor.rejected(*at.top, move, at.index);
      at.advance();
      if (!at.top->candidates->has_move(at.cursor)) break;
      if (is_spent(left)) [[unlikely]]
        return false;
    }
    found.reset();
    return true;
  }

  BACKTRACK_INLINE bool is_spent(const remaining& left) const {
    return left.steps_left <= limits_.interrupt_threshold();
  }

  /// Where nothing happens on the way up, a frame at its last candidate is never returned to. That
  /// saves the branch that processors find hardest to predict.
  template <visitor<P> Visitor>
  static constexpr bool skips_exhausted =
      candidate_list<P>::can_peek && !has_undo<P> && !handles_leaving<Visitor>;

  /// Makes `child` the top frame, if it has a candidate.
  template <visitor<P> Visitor>
  BACKTRACK_INLINE bool go_down(place& at, frame& child, cursor first, const move_t<P>& move) {
    if (!child.candidates->has_move(first)) return false;
    states_.remember(*at.top, move);
    at.top->candidates->save(at.cursor);
    if constexpr (skips_exhausted<Visitor>) {
      frame* const further = at.top->back;
      child.back = candidate_list<P>::has_next(at.cursor) ? at.top : further;
    }
    at = {&child, first, 0};
    return true;
  }

  template <visitor<P> Visitor>
  BACKTRACK_INLINE void go_up(Visitor& visitor, place& at) {
    leave(visitor);
    frame* const above = skips_exhausted<Visitor> ? at.top->back : states_.retreat(*at.top);
    at = {above, above->candidates->load(), above->index};
    at.advance();
  }

  template <visitor<P> Visitor>
  BACKTRACK_INLINE static void leave(Visitor& visitor) {
    if constexpr (handles_leaving<Visitor>) visitor.leave();
  }

  /// Counts the node `here`, and reports it if it is a solution.
  template <visitor<P> Visitor>
  BACKTRACK_INLINE next arrive(Visitor& visitor, frame& here, remaining& left) {
    if (left.nodes == 0) [[unlikely]] {
      stage_ = stage::arriving;
      return next::ask_for_nodes;
    }
    --left.nodes;
    if (states_.subject().is_solution(std::as_const(states_.state_at(here)))) {
      const solution_reply answer = visitor.solution(states_.state_at(here), here);
      if (answer != solution_reply::go_on) [[unlikely]] {
        stage_ = answer == solution_reply::pause ? stage::reported : stage::arriving;
        left.nodes += answer == solution_reply::refuse ? 1 : 0;
        here.index = 0;
        return next::yield;
      }
      if constexpr (!extends_solutions<P>) return next::turn_back;
    }
    return next::descend;
  }

  template <visitor<P> Visitor>
  BACKTRACK_INLINE next visit(Visitor& visitor, frame& here, remaining& left) {
    const next then = arrive(visitor, here, left);
    return then == next::descend ? enter(visitor, here, left) : then;
  }

  template <visitor<P> Visitor>
  BACKTRACK_INLINE next enter(Visitor& visitor, frame& here, remaining& left) {
    const entry_decision decided =
        visitor.enter(states_.state_at(here), here,
                      {at_start_.steps_left - left.steps_left, at_start_.nodes - left.nodes});
    left.steps_left -= decided.spent.steps;
    left.nodes -= decided.spent.nodes;
    return decided.descend ? next::descend : next::turn_back;
  }

  /// Finishes the visit to the top frame, which a pause has split or a piece starts with.
  template <visitor<P> Visitor>
  std::optional<pause_reason> finish_visit(Visitor& visitor, remaining& left) {
    next then = next::turn_back;
    if (stage_ == stage::arriving) {
      then = arrive(visitor, *top_, left);
    } else if constexpr (extends_solutions<P>) {
      then = next::descend;
    }
    // What a visitor does on entering is for a whole subtree, and the piece may have only its top.
    if (then == next::descend && top_->end == open_end) then = enter(visitor, *top_, left);
    if (then == next::yield) return pause_reason::yielded;
    if (then == next::ask_for_nodes) return pause_reason::needs_nodes;
    stage_ = stage::scanning;
    if (then == next::descend) {
      states_.open(*top_);
      top_->index = 0;
      if (top_ != base_) top_->back = top_->up();
      return std::nullopt;
    }
    return next_sibling();
  }

  /// Leaves the top frame for the next candidate of its parent.
  std::optional<pause_reason> next_sibling() {
    if (top_ == base_) return pause_reason::finished;
    top_ = states_.retreat(*top_);
    place at{top_, top_->candidates->load(), top_->index};
    at.advance();
    at.save();
    return std::nullopt;
  }

  /// Rebuilds the frames along the path of the piece.
  BACKTRACK_NOINLINE std::optional<pause_reason> replay() {
    try {
      top_ = states_.restart();
    } catch (const search_halted&) {
      return pause_reason::yielded;
    }
    const bool starts_at_a_node = work_.depth == work_.from.size();
    const auto go_on = [this] { return !limits_.halted(); };
    for (base_ = top_; top_ != nullptr; top_ = top_->child) {
      if (top_->depth == work_.depth) {
        base_ = top_;
        base_->end = work_.end;
        base_->back = base_;
      }
      if (top_->depth == work_.from.size()) {
        stage_ = stage::arriving;
        return std::nullopt;
      }
      const bool last = !starts_at_a_node && top_->depth + 1 == work_.from.size();
      if (is_final(states_.subject(), states_.state_at(*top_))) {
        if (!last) break;
        stage_ = stage::scanning;
        return next_sibling();
      }
      states_.open(*top_);
      top_->index = work_.from[top_->depth];
      if (!go_on() || !top_->candidates->skip_to(top_->index, go_on)) return pause_reason::yielded;
      if (last) {
        stage_ = stage::scanning;
        return std::nullopt;
      }
      frame* const child = states_.frame_below(*top_, limits_.depth_limit());
      if (child == nullptr) return pause_reason::needs_memory;
      if (child != top_->child || !states_.follow(*top_, *child)) break;
    }
    if (top_ == nullptr) return pause_reason::needs_memory;
    if (was_interrupted<P>(limits_)) return pause_reason::yielded;
    throw std::runtime_error{
        "backtrack: a path that led to a node no longer does; the problem has changed, or its "
        "functions break a promise (try verify)"};
  }

  /// Shows the visitor a node that is too deep. Returns whether to go on with its siblings. A
  /// reference to the move would keep the caller's out of registers.
  template <visitor<P> Visitor>
  BACKTRACK_NOINLINE bool look_beyond_limit(Visitor& visitor, frame& parent, frame& child,
                                            move_t<P> move) {  // NOLINT(performance-*)
    const bool go_on =
        !states_.step(parent, child, move) || visitor.left_out(states_.state_at(child), child);
    states_.take_back(move);
    return go_on;
  }

  shared_limits& limits_;
  state_stack<P> states_;
  frame* top_ = nullptr;
  frame* base_ = nullptr;  ///< the frame in whose candidates the piece ends
  stage stage_ = stage::replaying;
  remaining at_start_{};  ///< at the start of this slice
  piece work_;
  [[no_unique_address]] advisor_t<P> advisor_{};
};

}  // namespace backtrack::detail
