// `sum`, and `count` without a key: the walker adds up, and hands small subtrees to the lanes.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/engines/lanes/lanes.hpp"
#include "backtrack/detail/questions/totals.hpp"

namespace backtrack::detail {

/// The weight of `count`.
struct each_once {};

template <class Weight, class P>
concept weight_for =
    std::same_as<Weight, each_once> || requires(const Weight& weight, const state_t<P>& state) {
      big_count{weight(state)};
      requires !std::floating_point<std::remove_cvref_t<decltype(weight(state))>>;
    };

/// Adds up weights. A stride can't overflow 128 bits with weights of up to 64.
template <problem P, weight_for<P> Weight>
struct weigher {
  using weight_type = std::remove_cvref_t<std::invoke_result_t<const Weight&, const state_t<P>&>>;
  static constexpr bool is_small = std::integral<weight_type> && sizeof(weight_type) <= 8;

  void operator()(const state_t<P>& state) { total += weight(state); }

  const Weight& weight;
  std::conditional_t<is_small, int128, big_count> total = 0;
};

template <problem P, weight_for<P> Weight>
class summing_worker;

template <problem P, weight_for<P> Weight>
class summing_question final : public totals_question<P> {
 public:
  static constexpr bool counts = std::same_as<Weight, each_once>;

  summing_question(const P& p, const Weight& chosen_weight, const options& settings,
                   lane_choice allowed)
      : totals_question<P>{p, settings, counts ? "count" : "sum"},
        weight{chosen_weight},
        choice{allowed} {}

  std::unique_ptr<worker> hire() override {
    return std::make_unique<summing_worker<P, Weight>>(*this);
  }

  std::unique_ptr<scout> make_scout(bool /*as_walked*/) override {
    struct weighing_scout : problem_scout<P> {
      explicit weighing_scout(summing_question& asked)
          : problem_scout<P>{asked.subject(), asked.shared()}, weight{asked.weight} {}
      void appraise(digest& shape) override {
        if constexpr (!counts) shape.add_value(weight(this->state()));
      }
      const Weight& weight;
    };
    return std::make_unique<weighing_scout>(*this);
  }

  const Weight& weight;
  const lane_choice choice;
  std::optional<tuner> timings;  ///< the latest, for a new worker to start from
};

template <problem P, weight_for<P> Weight>
class summing_worker final : public worker_on<P> {
  static constexpr bool counts = std::same_as<Weight, each_once>;

 public:
  explicit summing_worker(summing_question<P, Weight>& asked)
      : worker_on<P>{asked}, question_{asked} {}

  void begin(const piece& work) override {
    worker_on<P>::begin(work);
    if constexpr (suits_lanes<P>) {
      if (lanes_) lanes_->forget_sizes();
    }
  }

  stride advance(ration given) override {
    const stride done = walk(given);
    nodes_ += done.nodes;
    steps_ += done.steps;
    return done;
  }

  void publish(const path& /*from*/) override {
    if constexpr (counts) {
      question_.add(solutions_, solutions_);
    } else {
      question_.add(std::exchange(sink_.total, 0), solutions_);
    }
    question_.note_engines(nodes_, nodes_in_lanes_);
    solutions_ = nodes_ = nodes_in_lanes_ = 0;
    if constexpr (suits_lanes<P>) {
      if (lanes_) question_.timings = lanes_->timings();
    }
  }

  reply solution(const state_t<P>& state, const node& /*here*/) {
    if (limited_ && !this->shared_.claim_solutions(1)) [[unlikely]]
      return reply::refuse;
    ++solutions_;
    if constexpr (!counts) sink_(state);
    return limited_ && this->shared_.halted() ? reply::pause : reply::go_on;
  }

 private:
  /// Under `automatic`, a search this small is over before the lanes could pay for their trial.
  static constexpr std::int64_t steps_before_lanes = 20'000;

  struct lane_visitor : visitor_defaults<P> {
    summing_worker& self;

    reply solution(const state_t<P>& state, const node& here) { return self.solution(state, here); }

    [[gnu::noinline]] verdict enter(const state_t<P>& state, const node& here, ration spent) {
      auto sink = self.new_sink();
      const lane_count found = self.lanes_->attempt(state, here.depth, spent, sink);
      if (!found.whole) return {};
      if (!self.shared_.claim_solutions(found.solutions)) {
        self.lanes_->give_up(here.depth, found.steps);
        return {};
      }
      self.solutions_ += found.solutions;
      self.nodes_in_lanes_ += found.nodes;
      if constexpr (!counts) self.sink_.total += sink.total;
      return {.descend = false, .spent = {static_cast<std::int64_t>(found.steps), found.nodes}};
    }
  };

  stride walk(ration given) {
    if constexpr (suits_lanes<P>) {
      if (lanes_are_ready()) {
        return lanes_->take_stride(given, [this](ration part, bool with_lanes) {
          lane_visitor through_lanes{{}, *this};
          return with_lanes ? this->walker_.walk(through_lanes, part)
                            : this->walker_.walk(*this, part);
        });
      }
    }
    return this->walker_.walk(*this, given);
  }

  bool lanes_are_ready() {
    const engine wanted = question_.settings().engine;
    const bool due = wanted == engine::simd ||
                     (wanted == engine::automatic && (head_start_ || steps_ >= steps_before_lanes));
    if (!lanes_ && due && lanes<P>::claim_memory(this->shared_)) {
      lanes_ = std::make_unique<lanes<P>>(this->problem_, this->shared_, wanted == engine::simd,
                                          question_.choice);
      if (head_start_) lanes_->adopt(*head_start_);
    }
    return lanes_ != nullptr;
  }

  static auto sink_for(const Weight& weight) {
    if constexpr (counts) {
      return only_count{};
    } else {
      return weigher<P, Weight>{weight};
    }
  }
  auto new_sink() const { return sink_for(question_.weight); }

  static auto no_lanes_yet() {
    if constexpr (suits_lanes<P>) {
      return std::unique_ptr<lanes<P>>{};
    } else {
      return unknown{};
    }
  }

  summing_question<P, Weight>& question_;
  bool limited_ = question_.settings().solution_limit.has_value();
  std::uint64_t solutions_ = 0;
  decltype(sink_for(std::declval<const Weight&>())) sink_ = new_sink();
  std::uint64_t nodes_ = 0;
  std::int64_t steps_ = 0;
  std::optional<tuner> head_start_ = question_.timings;
  std::uint64_t nodes_in_lanes_ = 0;
  decltype(no_lanes_yet()) lanes_;
};

template <problem P, weight_for<P> Weight, search_function Search = on_this_machine>
result<big_count> add_up(const P& p, const Weight& weight, const options& settings, Search run = {},
                         lane_choice allowed = {}) {
  summing_question<P, Weight> asked{p, weight, settings, allowed};
  summing_worker<P, Weight> lead{asked};
  return asked.answer(run(asked, lead));
}

}  // namespace backtrack::detail
