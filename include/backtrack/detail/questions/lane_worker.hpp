// What the questions that can use the lanes have in common.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <utility>

#include "backtrack/detail/engines/lanes/lanes.hpp"
#include "backtrack/detail/questions/walking.hpp"

namespace backtrack::detail {

/// What the workers of one question share about the lanes, under the runner's lock.
struct lane_notes {
  explicit lane_notes(const question& asked)
      : wanted{asked.settings().engine}, overridden{asked.overridden()} {}

  /// The engine that was asked for, or else the one that visited most nodes.
  engine used() const {
    return wanted == engine::simd || nodes_in_lanes > nodes / 2 ? engine::simd : engine::scalar;
  }

  engine wanted;
  overrides& overridden;
  std::optional<tuner> timings{};  ///< the latest, for a new worker to start from
  std::uint64_t nodes = 0;         ///< those walked here and now, unlike the statistics
  std::uint64_t nodes_in_lanes = 0;
};

/// A worker that offers subtrees to the lanes, if the problem suits them. The one that derives from
/// it has `verdict offer(lanes<P>&, state, depth, spent)`, which calls `lanes::attempt`.
template <problem P>
class lane_worker : public worker_on<P> {
 public:
  lane_worker(question_on<P>& asked, lane_notes& /*notes*/) : worker_on<P>{asked} {}

 protected:
  template <std::derived_from<lane_worker> Self>
  stride walk(Self& self, ration given) {
    return this->walker_.walk(self, given);
  }
  static void publish_notes() {}
};

template <problem P>
  requires suits_lanes<P>
class lane_worker<P> : public worker_on<P> {
 public:
  lane_worker(question_on<P>& asked, lane_notes& notes)
      : worker_on<P>{asked}, notes_{notes}, head_start_{notes.timings} {}

  void begin(const piece& work) final {
    worker_on<P>::begin(work);
    if (lanes_) lanes_->forget_sizes();
  }

 protected:
  template <std::derived_from<lane_worker> Self>
  stride walk(Self& self, ration given) {
    const auto take = [&](ration part, bool with_lanes) {
      lane_visitor<Self> through_lanes{{}, self};
      return with_lanes ? this->walker_.walk(through_lanes, part) : this->walker_.walk(self, part);
    };
    const stride done = lanes_are_ready() ? lanes_->take_stride(given, take) : take(given, false);
    nodes_ += done.nodes;
    steps_ += done.steps;
    return done;
  }

  /// For `publish`.
  void publish_notes() {
    notes_.nodes += std::exchange(nodes_, 0);
    notes_.overridden.nodes_in_lanes += nodes_in_lanes_;
    notes_.nodes_in_lanes += std::exchange(nodes_in_lanes_, 0);
    if (lanes_) notes_.timings = lanes_->timings();
  }

 private:
  /// A search this small is over before the lanes could pay for their trial.
  static constexpr std::int64_t steps_before_lanes = 4096;

  template <std::derived_from<worker_on<P>> Self>
  struct lane_visitor : visitor_defaults<P> {
    Self& self;

    reply solution(const state_t<P>& state, const node& here) { return self.solution(state, here); }

    [[gnu::noinline]] verdict enter(const state_t<P>& state, const node& here, ration spent) {
      lane_worker& base = self;
      const verdict told = self.offer(*base.lanes_, state, here.depth, spent);
      base.nodes_in_lanes_ += told.spent.nodes;
      return told;
    }
  };

  bool lanes_are_ready() {
    if (lanes_ || notes_.wanted == engine::scalar) return lanes_ != nullptr;
    const bool forced = notes_.wanted == engine::simd;
    const bool due =
        forced || notes_.overridden.force_lanes || head_start_ || steps_ >= steps_before_lanes;
    if (!due || !lanes<P>::claim_memory(this->shared_)) return false;
    // If the system has no memory for them the claim stays, and soon ends the attempts.
    lanes_.reset(new (std::nothrow) lanes<P>(this->problem_, this->shared_, notes_.overridden,
                                             forced, head_start_.value_or(tuner{})));
    return lanes_ != nullptr;
  }

  lane_notes& notes_;
  std::optional<tuner> head_start_;
  std::unique_ptr<lanes<P>> lanes_;
  std::int64_t steps_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t nodes_in_lanes_ = 0;
};

}  // namespace backtrack::detail
