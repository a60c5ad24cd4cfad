// Makes a picture from the calls that a real search makes of its problem.
//
// A search says nothing when it prunes. But it has then asked for a bound or a key, and goes on
// without asking for the candidates. So each such call leaves a verdict, which stands unless the
// next call lifts it.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>
#include "backtrack/big_count.hpp"
#include "backtrack/detail/tree/labels.hpp"
#include "backtrack/detail/tree/notes.hpp"

namespace backtrack::detail {

/// All nodes down to a depth, and `extra` of the next one, but no more than `most`.
struct trace_extent {
  std::size_t most;
  std::size_t full_depth = most;
  std::size_t extra = 0;
};

/// A state with its place in the picture.
struct recorded_state {
  any_state state;
  std::size_t step = 0;
  std::size_t depth = 0;
};

class recorder {
  using enum search_trace::kind;

 public:
  /// Ends a search that makes passes.
  struct is_full {};

  /// The latest node that was searched with a key.
  struct key_record {
    std::size_t step = 0;
    std::size_t depth = 0;
    std::optional<big_count> solutions{};  ///< once all below it is done
  };

  /// Without `labels` it only counts the steps.
  recorder(const any_labels* labels, const trace_options& how, trace_extent extent,
           std::optional<any_cost> better_than)
      : labels_{labels}, how_{how}, extent_{extent}, best_{std::move(better_than)} {}

  /// Keeps the last pass, unless the passes take ten pictures' worth of nodes.
  void start_pass(const recorded_state& root) {
    settle();
    if (std::ranges::any_of(nodes_, &search_trace::node::cut_off)) throw is_full{};
    solutions_ = 0;
    spent_ += nodes_.size();
    more_passes_follow = spent_ > 10 * extent_.most;
    if (more_passes_follow) throw is_full{};
    if (spent_ > 0) threshold = std::exchange(next_threshold_, open_end);
    nodes_.assign(1, {});
    describe(root);
    if (labels_ != nullptr) nodes_[0].note = labels_->root_note(root.state);
  }

  /// Returns false if the picture has no room for it. It then asks `has_more_children`.
  bool add_candidate(const recorded_state& parent, const any_move& move, std::size_t index,
                     const std::function<bool()>& has_more_children) {
    const bool is_extra = parent.depth >= extent_.full_depth;
    if (nodes_.size() >= extent_.most || parent.depth > extent_.full_depth ||
        (is_extra && extent_.extra == 0)) {
      nodes_[parent.step].cut_off = true;
      if (nodes_[parent.step].kind == dead_end && has_more_children()) mark_branch(parent.step);
      return false;
    }
    extent_.extra -= is_extra ? 1 : 0;
    nodes_.push_back({parent.step, index, failed, false,
                      labels_ != nullptr ? labels_->move_label(parent.state, move) : ""});
    return true;
  }

  void see_feasible(const recorded_state& parent, const any_move& move, bool is_feasible) {
    verdict_.reset();
    if (is_feasible) return;
    nodes_.back().kind = rejected;
    if (labels_ != nullptr) nodes_.back().note = labels_->why_rejected(parent.state, move);
  }

  void see_failure(const any_state& parent, const any_move& move) {
    if (labels_ == nullptr) return;
    const std::string reason = labels_->why_rejected(parent, move);
    nodes_.back().note =
        reason.empty() ? "The move is allowed, but it leads to a contradiction." : reason;
  }

  void see_child(const any_state& parent, const any_move& move, recorded_state& child) {
    mark_branch(std::exchange(child.step, nodes_.size() - 1));
    ++child.depth;
    describe(child);
    if (labels_ != nullptr) nodes_.back().note = labels_->effect_of(parent, move);
  }

  void see_solution(const std::optional<any_cost>& cost) {
    ++solutions_;
    nodes_.back().kind = solution;
    if (cost && best_) nodes_.back().note = "It costs " + label(*cost) + does_not_beat_the_best();
  }

  void see_improvement(const recorded_state& better, const any_cost& cost) {
    nodes_[better.step].kind = improvement;
    nodes_[better.step].note = "It costs " + label(cost) +
                               (best_ ? ", which beats " + label(*best_) : "") +
                               ", and is the best so far.";
    best_ = cost;
  }

  void see_bound(const any_cost& bound, bool is_from_candidate) {
    if (!best_) return;
    const char* const is =
        is_from_candidate ? "The bound from this candidate on is " : "Its bound is ";
    verdict_ = {is_from_candidate ? pruned_rest : pruned,
                is + label(bound) + does_not_beat_the_best()};
  }

  void see_key(const any_key& key) {
    key_ = &keys_[key];
    if (how_.search == traced::shortest) {
      verdict_ = {cached, "Its key has been met at depth " + std::to_string(key_->depth) + '.'};
    } else if (key_->solutions) {
      verdict_ = {cached,
                  "It has the key of step " + std::to_string(key_->step + 1) + ", and so " +
                      plural(key_->solutions->str(), "solution") + " below.",
                  *key_->solutions};
    }
  }

  void see_fewest_moves(const recorded_state& here, std::size_t moves) {
    if (key_ != nullptr) key_->depth = here.depth;
    verdict_ = {pruned,
                "Its bound is " + plural(std::to_string(here.depth + moves), "move") +
                    " in all, and this pass allows " + std::to_string(threshold) + '.',
                0, here.depth + moves};
  }

  /// The search goes below `here`. Returns the record of its key, if it has one.
  key_record* see_descent(const recorded_state& here) {
    verdict_.reset();
    if (key_ != nullptr) *key_ = {here.step, here.depth};
    return std::exchange(key_, nullptr);
  }

  /// Lets the last verdict stand, and returns the solutions so far.
  const big_count& settle() {
    key_ = nullptr;
    if (const std::optional<verdict> last = std::exchange(verdict_, std::nullopt)) {
      search_trace::node& judged = nodes_.back();
      if (judged.kind != solution && judged.kind != improvement) judged.kind = last->kind;
      add_note(judged, last->note);
      solutions_ += last->solutions;
      next_threshold_ = std::min(next_threshold_, last->moves);
    }
    return solutions_;
  }

  std::vector<search_trace::node> take_nodes() { return settle(), std::move(nodes_); }

  std::size_t threshold = 0;  ///< the moves that this pass of `shortest` allows
  bool more_passes_follow = false;

 private:
  /// On the last step.
  struct verdict {
    search_trace::kind kind;
    std::string note;
    big_count solutions = 0;
    std::size_t moves = open_end;
  };

  std::string label(const any_cost& cost) const {
    return cost.type->label(cost.value, how_.cost_unit);
  }
  std::string does_not_beat_the_best() const {
    return ", which doesn't beat the best cost, " + label(*best_) + '.';
  }

  void mark_branch(std::size_t step) {
    if (nodes_[step].kind == dead_end) nodes_[step].kind = branch;
  }

  void describe(const recorded_state& made) {
    search_trace::node& added = nodes_.back();
    added.kind = dead_end;
    added.note.clear();
    if (labels_ == nullptr) return;
    std::ostringstream text;
    labels_->print(text, made.state);
    added.state = make_label(text.str());
    added.values_left = labels_->values_left(made.state);
  }

  const any_labels* labels_;
  const trace_options& how_;
  trace_extent extent_;
  std::vector<search_trace::node> nodes_;
  std::optional<verdict> verdict_;
  std::optional<any_cost> best_;
  big_count solutions_;
  std::unordered_map<any_key, key_record, boost::hash<any_key>> keys_;
  key_record* key_ = nullptr;  ///< of the last step
  std::size_t spent_ = 0;
  std::size_t next_threshold_ = open_end;
};

}  // namespace backtrack::detail
