// A pass of `shortest` that goes depth by depth, and takes each key once. The states of a depth are
// in search order, so the first solution that it meets is the first of the shortest.
//
// With a `reversible_goal`, the same loop also makes whole depths from the goal, whenever that end
// has fewer keys. The first state that is nearest to the goal then lies on that same solution.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>
#include "backtrack/detail/problem/children.hpp"
#include "backtrack/detail/questions/base.hpp"
#include "backtrack/detail/tables/goal_distances.hpp"
#include "backtrack/detail/tables/path_tree.hpp"
#include "backtrack/detail/tables/recent_keys.hpp"

namespace backtrack::detail {

template <has_key P>
struct goal_side : std::type_identity<unknown> {};
template <has_key P>
  requires has_reversible_goal<P>
struct goal_side<P> : std::type_identity<std::optional<goal_distances<P>>> {};

template <has_key P>
class breadth_first_question final : public question_for<P> {
  using state = state_t<P>;

 public:
  class worker_type final : public worker {
   public:
    explicit worker_type(breadth_first_question& asked) : question_{asked} {}
    void clear() override {}
    void publish(const path& /*from*/) override {}

    time_slice advance(budget given) override {
      budget left = given;
      pause_reason why = pause_reason::finished;
      try {
        why = question_.search(left);
      } catch (const search_halted&) {
        question_.has_given_up = true;
      }
      return {why, given.steps - left.steps, given.nodes - left.nodes};
    }

   private:
    breadth_first_question& question_;
  };

  /// It leaves out the states from which a solution would take more moves than `threshold`.
  breadth_first_question(const P& p, const options& chosen, std::size_t threshold, bool uses_goal)
      : question_for<P>{p,
                        chosen,
                        {.name = "shortest", .sharing = sharing::none, .counts_solutions = false}},
        threshold_{threshold},
        uses_goal_{uses_goal} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }
  bool is_depth_limited() const override { return goes_beyond_limit_; }

  result<std::optional<state>> finish(const search_summary& ended) {
    this->solutions = solution_ ? 1 : 0;
    result<std::optional<state>> made = this->make_result(std::move(solution_), ended);
    made.path = std::move(where_);
    return made;
  }

  bool has_given_up = false;              ///< for want of memory
  std::size_t next_threshold = open_end;  ///< the least that would leave out fewer states

 private:
  using stored = stored_state<P>;

  pause_reason search(budget& left) {
    if (depth_ == 0 && children_.empty() && !this->limits.halted()) {
      if (left.nodes == 0) return pause_reason::needs_nodes;
      --left.nodes;
      if constexpr (has_reversible_goal<P>) {
        if (uses_goal_) from_goal_.emplace(this->subject, memory_, own_memory_.memory_limit() / 3);
      }
      if (!visit(child_.emplace(this->subject.root()), {})) return pause_reason::finished;
    }
    return expand_all(left);
  }

  /// The loop in which it spends its time. Like a walker, it sees an interruption in its steps.
  BACKTRACK_FLATTEN BACKTRACK_NOINLINE pause_reason expand_all(budget& given) {
    const std::int64_t start = this->limits.starting_threshold();
    if (this->limits.halted()) return pause_reason::yielded;
    budget left{start + given.steps, given.nodes};
    std::optional<pause_reason> why;
    while (!why) {
      if (parent_ == parents_.size() && !go_deeper()) {
        why = pause_reason::finished;
      } else if (why = expand(parents_[parent_].value, left); !why) {
        ++parent_;
        if (--left.steps <= this->limits.interrupt_threshold()) why = pause_reason::yielded;
      }
    }
    given = {left.steps - start, left.nodes};
    return *why;
  }

  BACKTRACK_NOINLINE bool go_deeper() {
    if (children_.empty()) return false;
    if constexpr (has_reversible_goal<P>) {
      if (is_from_goal_) from_goal_->end_depth();
      if (from_goal_ && from_goal_->is_behind(keys_met_ + children_.size())) {
        from_goal_->begin_depth(parents_);
        parent_ = 0;
        return is_from_goal_ = true;
      }
      if (std::exchange(is_from_goal_, false) && !looks_further()) return false;
      keys_met_ += children_.size();
    }
    if (depth_++ > 0) paths_.add({links_, links_.get_allocator()});
    links_.clear();
    parents_.swap(children_);
    children_.clear();
    parent_ = 0;
    keys_.begin_depth();
    return true;
  }

  /// After the goal's end has grown. Ends the pass if that has reached the deepest states, or all
  /// that it can.
  bool looks_further() {
    std::size_t nearest = 0;
    std::size_t least = open_end;
    for (std::size_t i = 0; i < children_.size(); ++i) {
      throw_if_halted(this->limits);
      const std::size_t distance = from_goal_->distance_of(this->subject.key(children_[i].value));
      if (distance < least) std::tie(nearest, least) = std::pair{i, distance};
    }
    if (least != open_end) meet(children_[nearest].value, links_[nearest], least);
    if (least == open_end && from_goal_->is_exhausted()) next_threshold = open_end;
    return least == open_end && !from_goal_->is_exhausted();
  }

  /// `here` is that many moves from the goal. A state that was left out may lie on a shorter way.
  BACKTRACK_NOINLINE void meet(const state& here, parent_link link, std::size_t distance) {
    const std::size_t moves = depth_ + distance;
    const std::size_t allowed = std::min(moves, this->limits.depth_limit());
    if (next_threshold != open_end && threshold_ < allowed) {
      next_threshold = allowed;
    } else if (moves > allowed) {
      goes_beyond_limit_ = true;
    } else {
      keep_solution(here, link);
      from_goal_->go_home(*solution_, distance, where_);
    }
  }

  /// It goes on from `candidate_`, and looks at one at least.
  BACKTRACK_INLINE std::optional<pause_reason> expand(state& parent, budget& left) {
    const P& p = this->subject;
    candidate_list<P> list{p, parent};
    std::size_t index = std::exchange(candidate_, 0);
    if (index > 0 && !list.skip_to(index, [this] { return !this->limits.halted(); }))
      return pause_reason::yielded;
    for (auto at = list.load(); list.has_move(at); list.advance(at), ++index) {
      if (const move_t<P> move = list.move(at); p.feasible(std::as_const(parent), move)) {
        if (const std::optional<pause_reason> why = take(parent, move, index, left)) return why;
      }
      if (--left.steps <= this->limits.interrupt_threshold()) [[unlikely]] {
        candidate_ = index + 1;
        return pause_reason::yielded;
      }
    }
    return std::nullopt;
  }

  BACKTRACK_INLINE std::optional<pause_reason> take(state& parent, const move_t<P>& move,
                                                    std::size_t index, budget& left) {
    const P& p = this->subject;
    if constexpr (has_undo<P>) {
      const auto why = try_apply(p, parent, move) ? arrive(parent, index, left) : std::nullopt;
      p.undo(parent, move);
      return why;
    } else if constexpr (std::is_trivially_copyable_v<state>) {
      state child = parent;
      return try_apply(p, child, move) ? arrive(child, index, left) : std::nullopt;
    } else {
      return try_apply(p, *child_ = parent, move) ? arrive(*child_, index, left) : std::nullopt;
    }
  }

  BACKTRACK_INLINE std::optional<pause_reason> arrive(const state& child, std::size_t index,
                                                      budget& left) {
    if (depth_ > this->limits.depth_limit()) [[unlikely]] {
      goes_beyond_limit_ = true;
      return pause_reason::finished;
    }
    if (left.nodes == 0) {
      candidate_ = index;
      return pause_reason::needs_nodes;
    }
    --left.nodes;
    if constexpr (has_reversible_goal<P>) {
      if (is_from_goal_) return from_goal_->add(child), std::nullopt;
    }
    if (index > UINT32_MAX) own_memory_.run_out_of_memory();
    if (visit(child, {static_cast<std::uint32_t>(parent_), static_cast<std::uint32_t>(index)}))
      return std::nullopt;
    return pause_reason::finished;
  }

  /// Returns whether to go on.
  BACKTRACK_INLINE bool visit(const state& here, parent_link link) {
    const P& p = this->subject;
    if (p.is_solution(here)) [[unlikely]] {
      keep_solution(here, link);
      return false;
    }
    if (!keys_.insert(key_t<P>(p.key(here)))) return true;
    if constexpr (has_reversible_goal<P>) {
      const std::size_t distance = from_goal_ ? from_goal_->distance_of(keys_.latest()) : open_end;
      if (distance != open_end) return meet(here, link, distance), false;
    }
    if (const std::size_t moves = depth_ + fewest_moves_of(p, here);
        has_fewest_moves<P> && moves > threshold_) {
      next_threshold = std::min(next_threshold, moves);
      return true;
    }
    children_.push_back({here});
    links_.push_back(link);
    return true;
  }

  BACKTRACK_NOINLINE void keep_solution(const state& found, parent_link link) {
    solution_ = found;
    if (depth_ > 0) where_ = paths_.path_to(link);
  }

  std::size_t threshold_;
  bool uses_goal_;
  shared_limits own_memory_{
      options{.memory_limit = this->settings.memory_limit}};  ///< whose end is not that of the call
  limited_memory memory_{own_memory_};
  recent_keys<P> keys_{memory_, own_memory_.memory_limit() / 3 * (uses_goal_ ? 1 : 2)};
  path_tree paths_{memory_};  ///< to the parents

  std::pmr::vector<stored> parents_{&memory_};
  std::pmr::vector<stored> children_{&memory_};
  std::pmr::vector<parent_link> links_{&memory_};  ///< of the children
  std::optional<state> child_;                     ///< the latest, which keeps its capacity
  std::size_t depth_ = 0;                          ///< of the children
  std::size_t parent_ = 0;
  std::size_t candidate_ = 0;

  [[no_unique_address]] typename goal_side<P>::type from_goal_{};
  bool is_from_goal_ = false;  ///< the parents
  std::size_t keys_met_ = 0;   ///< from the root, down to the parents

  std::optional<state> solution_;
  path where_;
  bool goes_beyond_limit_ = false;
};

}  // namespace backtrack::detail
