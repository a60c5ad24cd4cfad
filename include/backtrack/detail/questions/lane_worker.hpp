// What the questions that can use the lanes have in common.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "backtrack/detail/engines/lanes/lanes.hpp"
#include "backtrack/detail/questions/base.hpp"

namespace backtrack::detail {

/// A worker that offers subtrees to the lanes, if the problem suits them. The one that derives from
/// it has `entry_decision offer(lanes<P>&, state, depth, spent)`, for a node that it would go
/// below.
template <problem P, objective_sense Sense = objective_sense::none>
class lane_worker : public worker_for<P, Sense> {
 public:
  using worker_for<P, Sense>::worker_for;
};

template <problem P, objective_sense Sense>
  requires suits_lanes<P>
class lane_worker<P, Sense> : public worker_for<P, Sense> {
 public:
  BACKTRACK_NOINLINE explicit lane_worker(question_for<P, Sense>& asked)
      : worker_for<P, Sense>{asked},
        wanted_{asked.settings.engine},
        overridden_{asked.overridden},
        use_{asked.lanes_used},
        head_start_{use_.selector},
        steps_before_lanes_{asked.traits.probes ? 1 << 17 : 1 << 12} {}

  BACKTRACK_NOINLINE ~lane_worker() override = default;

  void begin(const piece& work) final {
    worker_for<P, Sense>::begin(work);
    if (lanes_) lanes_->forget_sizes();
  }

  BACKTRACK_NOINLINE void publish(const path& from) override {
    worker_for<P, Sense>::publish(from);
    overridden_.nodes_in_lanes += nodes_in_lanes_;
    use_.nodes_in_lanes += std::exchange(nodes_in_lanes_, 0);
    use_.nodes += std::exchange(nodes_, 0);
    if (!lanes_) return;
    use_.selector = lanes_->selector();
    if (use_.selector->widths.has_timed_both()) overridden_.timed_both_widths = true;
  }

 protected:
  template <std::derived_from<lane_worker> Self>
  time_slice walk(Self& self, budget given) {
    lane_visitor<Self> through_lanes{self};
    const bool has_lanes = lanes_are_ready();
    const time_slice done = has_lanes && lanes_->start_slice(given)
                                ? this->walker_.template walk<any_visitor<P>>(through_lanes, given)
                                : this->walker_.walk(self, given);
    if (has_lanes) lanes_->end_slice(done);
    nodes_ += done.nodes;
    steps_ += done.steps;
    return done;
  }

 private:
  template <std::derived_from<worker_for<P, Sense>> Self>
  struct lane_visitor final : any_visitor<P> {
    explicit lane_visitor(Self& worker) : self{worker} {}

    solution_reply solution(const state_t<P>& state, const node& here) override {
      return self.solution(state, here);
    }
    bool left_out(const state_t<P>& beyond, const node& here) override {
      return self.left_out(beyond, here);
    }

    bool prunes_rest(const state_t<P>& parent, const move_t<P>& move, const node& here,
                     std::size_t index) override {
      return self.prunes_rest(parent, move, here, index);
    }

    entry_decision enter(const state_t<P>& state, const node& here, budget spent) override {
      if (const entry_decision own = self.enter(state, here, spent); !own.descend) return own;
      lane_worker& base = self;
      const entry_decision decided = self.offer(*base.lanes_, state, here.depth, spent);
      base.nodes_in_lanes_ += decided.spent.nodes;
      return decided;
    }

    Self& self;
  };

  BACKTRACK_NOINLINE bool lanes_are_ready() {
    if (lanes_ || wanted_ == engine::scalar) return lanes_ != nullptr;
    const bool forced = wanted_ == engine::simd || overridden_.force_lanes;
    const bool due = forced || head_start_ || steps_ >= steps_before_lanes_;
    if (!due || !lanes<P>::claim_memory(this->limits_)) return false;
    // If the system has no memory for them the claim stays, and soon ends the attempts.
    lanes_.reset(new (std::nothrow) lanes<P>(this->problem_, this->limits_, overridden_, forced,
                                             head_start_.value_or(engine_selector{})));
    return lanes_ != nullptr;
  }

  engine wanted_;
  overrides& overridden_;
  lane_use& use_;
  std::optional<engine_selector> head_start_;
  /// A search this small is over before the lanes could pay for their trial. What a probe finds
  /// must be found again, so that takes longer to pay.
  std::int64_t steps_before_lanes_;
  std::unique_ptr<lanes<P>> lanes_;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_in_lanes_ = 0;
};

}  // namespace backtrack::detail
