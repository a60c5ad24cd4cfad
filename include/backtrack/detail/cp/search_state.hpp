// A node of a model's tree, and the moves from it.
#pragma once

#include <memory>
#include <utility>

#include "backtrack/detail/cp/learning.hpp"
#include "backtrack/detail/cp/variable_order.hpp"

namespace backtrack::cp::detail {

/// Members that take `learned` get null, except under `restarts`.
class search_state {
 public:
  using shared_limits = backtrack::detail::shared_limits;

  /// The root. It may throw `search_halted`, as may `start_try`.
  search_state(const specification& written, shared_limits& limits) {
    auto made = std::make_shared<shared_part>(written);
    store_.heed(&limits);
    compile(made->net, store_, limits);
    made->order = variable_order{written, store_};
    shared_ = std::move(made);
    store_.watch(net().watchers(true));
    net().wake_all(store_, true);
    settle({}, nullptr);
    throw_if_halted(store_);
    store_.watch(net().watchers(false));
  }

  /// Makes the root that of a try.
  void start_try(learning& learned, const shared_limits& limits) {
    store_.heed(&limits);
    store_.watch(net().watchers(true));
    if (!is_solved_ && candidates_.count == 0) return;
    if (is_unfinished()) net().wake_all(store_, true);
    is_solved_ = false;
    candidates_ = {};
    if (net().objective.keep_within(store_, learned.costs)) settle({}, &learned);
    throw_if_halted(store_);
  }

  const network& net() const { return shared_->net; }
  const store& domains() const { return store_; }
  const decisions& candidates() const { return candidates_; }
  bool is_solved() const { return is_solved_; }

  std::size_t heap_bytes() const { return store_.heap_bytes() + above_.heap_bytes(); }

  /// Once the `limits` halt the search, it fails.
  bool apply(const decision& move, learning* learned, const shared_limits* limits) {
    store_.heed(limits);
    const store::mark start = store_.begin_move();
    above_.make_room(1);
    above_.push_if(true, {start, candidates_});
    if (learned != nullptr) learned->refuted.note_move(move, move != candidates_.moves[0]);
    if (move.what == decision::relation::go_on) net().wake_all(store_, learned != nullptr);
    move.enforce(store_);
    is_refuted_ = !settle(start, learned);
    return !is_refuted_;
  }

  bool can_undo() const { return above_.size() > 0; }

  void undo(const decision& move, learning* learned) {
    if (learned != nullptr) learned->refuted.note_undo(is_refuted_);
    above_.rewind(above_.size() - 1, [this](const level& parent) {
      store_.undo(parent.start);
      candidates_ = parent.candidates;
    });
    is_refuted_ = learned != nullptr && move == candidates_.end()[-1];
    is_solved_ = false;
  }

 private:
  struct shared_part {
    explicit shared_part(const specification& written) : net{written} {}

    network net;
    variable_order order;
  };

  /// What a move has to restore.
  struct level {
    store::mark start{};
    decisions candidates{};
  };

  bool is_unfinished() const { return candidates_.count == 1; }

  /// Propagates, and finds the candidates. Returns false if a constraint fails.
  bool settle(store::mark start, learning* learned) {
    const auto result =
        learned != nullptr ? learned->propagate(net(), store_) : net().propagate(store_).end;
    if (result == propagation::failed) return false;
    const variable_order& order = shared_->order;
    order.note_changes(store_, start);
    if (result == propagation::unfinished) {
      candidates_ = {.count = 1};
      return true;
    }
    variable_id id = order.first_listed(store_);
    if (id == 0)
      id = learned != nullptr ? learned->most_urgent(store_) : order.fewest_values(store_);
    is_solved_ = id == 0;
    if (is_solved_) {
      candidates_.count = 0;
      if (learned != nullptr) learned->note_solution(store_);
    } else {
      candidates_ = branch(store_, id,
                           learned != nullptr ? learned->first_value(store_, id) : store_[id].min);
    }
    return true;
  }

  std::shared_ptr<const shared_part> shared_;
  store store_;
  trail<level> above_;
  decisions candidates_;
  bool is_solved_ = false;
  bool is_refuted_ = false;  ///< this node has failed, or has had its last move undone
};

}  // namespace backtrack::cp::detail
