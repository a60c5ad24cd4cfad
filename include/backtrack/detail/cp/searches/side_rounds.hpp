// The side searches, as one search beside the main one. They work in *rounds*. Each starts its turn
// from what was known when the round began, and their findings are taken in a fixed order. So other
// threads may run those turns beside the main search's, and the outcome is that of one thread.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/side_turn.hpp"

namespace backtrack::cp::detail {

class side_rounds final : public search {
 public:
  explicit side_rounds(solution_pool& pool)
      : pool_{pool}, end_{pool.asked.is_eager ? 0 : 900'000.0} {}

  /// Those that take the longest turns should come first.
  template <std::derived_from<search> Search, std::copyable... Arguments>
  void add(bool role::* is_wanted, Arguments... more) {
    side_turn& made = *turns.emplace_back(std::make_shared<side_turn>(pool_, is_wanted));
    made.own = std::make_unique<Search>(made.pool, more...);
  }

  double effort() const override { return pool_.effort_at(end_); }
  bool is_optional() const override { return true; }

  event step() override {
    if (merged_ == round_.size()) return start_round();
    side_turn& next = *round_[merged_];
    if (next.is_over()) return merge(next);
    if (!taken_) taken_ = queue_->take();
    if (!taken_) {
      std::this_thread::yield();
      return event::work;
    }
    const bool goes_on = taken_->step();
    const bool counts_node = taken_.get() == &next && next.nodes > 0;
    if (counts_node) --next.nodes;
    if (!goes_on) taken_.reset();
    return counts_node ? event::node : event::work;
  }

  std::vector<std::shared_ptr<side_turn>> turns;

 private:
  event start_round() {
    round_.clear();
    merged_ = 0;
    std::erase_if(turns, [](const auto& each) { return each->last == event::gave_up; });
    findings& known = pool_.known;
    const bool is_calm = std::exchange(to_beat_, known.to_beat) == known.to_beat && to_beat_;
    known.calm += ((is_calm ? 1 : 0) - known.calm) / 16;
    const double now = known.main_clock;
    end_ = now + std::clamp(now / 8, 1.0, 1'000'000.0);
    const role own = role_of(pool_.asked.thread, pool_.threads);
    for (const std::shared_ptr<side_turn>& each : turns) {
      if (own.*each->is_wanted && each->open(pool_, end_)) round_.push_back(each);
    }
    turn_queue* const shared = pool_.asked.for_helpers;
    queue_ = shared != nullptr && has_much_memory() ? shared : &own_queue_;
    for (const std::shared_ptr<side_turn>& each : round_) queue_->add(each);
    return turns.empty() ? event::gave_up : event::work;
  }

  /// With less, it could matter who claims memory first. A first turn makes a solver.
  bool has_much_memory() const {
    const auto first_turns = static_cast<std::size_t>(
        std::ranges::count_if(round_, [](const auto& each) { return each->is_first; }));
    return pool_.limits.memory_left() > pool_.limits.memory_limit() / 2 + (std::size_t{16} << 20) +
                                            4 * first_turns * pool_.known.model_bytes;
  }

  event merge(side_turn& done) {
    pool_.nodes_elsewhere += std::exchange(done.nodes, 0);
    if (done.hand_over(pool_)) return event::solution;
    ++merged_;
    return done.last == event::finished ? event::finished : event::work;
  }

  solution_pool& pool_;
  turn_queue own_queue_;

  // Of this round.
  std::optional<integer> to_beat_;  ///< at its start
  double end_;                      ///< on the main search's clock
  std::vector<std::shared_ptr<side_turn>> round_;
  std::size_t merged_ = 0;  ///< how many of those
  turn_queue* queue_ = &own_queue_;
  std::shared_ptr<side_turn> taken_;  ///< by this thread
};

}  // namespace backtrack::cp::detail
