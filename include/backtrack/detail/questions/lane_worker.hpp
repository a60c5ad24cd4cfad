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

/// What the workers of one question have learnt about the lanes.
struct lane_use {
  std::optional<engine_selector> selector{};  ///< the latest, for a new worker to start from
  std::uint64_t nodes = 0;                    ///< of this run and rank, unlike the statistics
  std::uint64_t nodes_in_lanes = 0;

  /// The engine that was asked for, or else the one that visited most nodes.
  engine engine_used(const options& settings) const {
    return settings.engine == engine::simd || nodes_in_lanes > nodes / 2 ? engine::simd
                                                                         : engine::scalar;
  }
};

/// A worker that offers subtrees to the lanes, if the problem suits them. The one that derives from
/// it has `entry_decision offer(lanes<P>&, state, depth, spent)`, which calls `lanes::attempt`.
template <problem P>
class lane_worker : public worker_for<P> {
 public:
  lane_worker(question_for<P>& asked, lane_use& /*use*/) : worker_for<P>{asked} {}

 protected:
  template <std::derived_from<lane_worker> Self>
  time_slice walk(Self& self, budget given) {
    return this->walker_.walk(self, given);
  }
};

template <problem P>
  requires suits_lanes<P>
class lane_worker<P> : public worker_for<P> {
 public:
  lane_worker(question_for<P>& asked, lane_use& use)
      : worker_for<P>{asked},
        wanted_{asked.settings.engine},
        overridden_{asked.overridden},
        use_{use},
        head_start_{use.selector} {}

  void begin(const piece& work) final {
    worker_for<P>::begin(work);
    if (lanes_) lanes_->forget_sizes();
  }

  void publish(const path& from) override {
    worker_for<P>::publish(from);
    overridden_.nodes_in_lanes += nodes_in_lanes_;
    use_.nodes_in_lanes += std::exchange(nodes_in_lanes_, 0);
    use_.nodes += std::exchange(nodes_, 0);
    if (lanes_) use_.selector = lanes_->selector();
  }

 protected:
  template <std::derived_from<lane_worker> Self>
  time_slice walk(Self& self, budget given) {
    const auto take = [&](budget part, bool with_lanes) {
      lane_visitor<Self> through_lanes{{}, self};
      return with_lanes ? this->walker_.walk(through_lanes, part) : this->walker_.walk(self, part);
    };
    const time_slice done = lanes_are_ready() ? lanes_->run_slice(given, take) : take(given, false);
    nodes_ += done.nodes;
    steps_ += done.steps;
    return done;
  }

 private:
  /// A search this small is over before the lanes could pay for their trial.
  static constexpr std::int64_t steps_before_lanes = 4096;

  template <std::derived_from<worker_for<P>> Self>
  struct lane_visitor : visitor_defaults<P> {
    Self& self;

    solution_reply solution(const state_t<P>& state, const node& here) {
      return self.solution(state, here);
    }
    bool left_out(const state_t<P>& beyond, const node& here) {
      return self.left_out(beyond, here);
    }

    BACKTRACK_NOINLINE entry_decision enter(const state_t<P>& state, const node& here,
                                            budget spent) {
      lane_worker& base = self;
      const entry_decision decided = self.offer(*base.lanes_, state, here.depth, spent);
      base.nodes_in_lanes_ += decided.spent.nodes;
      return decided;
    }
  };

  bool lanes_are_ready() {
    if (lanes_ || wanted_ == engine::scalar) return lanes_ != nullptr;
    const bool forced = wanted_ == engine::simd || overridden_.force_lanes;
    const bool due = forced || head_start_ || steps_ >= steps_before_lanes;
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
  std::unique_ptr<lanes<P>> lanes_;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_in_lanes_ = 0;
};

}  // namespace backtrack::detail
