// `sum`, and `count` without a key: the walker adds up, and hands small subtrees to the lanes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/questions/lane_worker.hpp"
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

/// Adds up the weights of some solutions. Weights of 64 bits can't overflow 128 in one stride.
template <problem P, weight_for<P> Weight>
struct weigher {
  using weight_type = std::remove_cvref_t<std::invoke_result_t<const Weight&, const state_t<P>&>>;
  static constexpr bool is_small = std::integral<weight_type> && sizeof(weight_type) <= 8;

  explicit weigher(const Weight& chosen) : weight{chosen} {}

  void operator()(const state_t<P>& state) { total += weight(state); }
  void merge(const weigher& other) { total += other.total; }
  big_count take_total(std::uint64_t /*solutions*/) { return std::exchange(total, 0); }

  const Weight& weight;
  std::conditional_t<is_small, int128, big_count> total = 0;
};

/// `count` needs no look at a solution.
template <problem P>
struct weigher<P, each_once> : only_count {
  explicit weigher(each_once /*weight*/) {}

  void operator()(const state_t<P>& /*state*/) {}
  void merge(const weigher& /*other*/) {}
  static big_count take_total(std::uint64_t solutions) { return solutions; }
};

template <problem P, weight_for<P> Weight>
class summing_worker;

template <problem P, weight_for<P> Weight>
class summing_question final : public totals_question<P> {
 public:
  static constexpr bool counts = std::same_as<Weight, each_once>;

  summing_question(const P& p, const Weight& chosen_weight, const options& settings)
      : totals_question<P>{p, settings, counts ? "count" : "sum"},
        weight{chosen_weight},
        notes{*this} {}

  std::unique_ptr<worker> hire() override {
    return std::make_unique<summing_worker<P, Weight>>(*this);
  }

  std::unique_ptr<scout> make_scout(bool /*as_walked*/) override {
    struct weighing_scout : problem_scout<P> {
      explicit weighing_scout(summing_question& asked)
          : problem_scout<P>{asked.subject(), asked.shared()}, weight{asked.weight} {}
      void appraise(fingerprint_hash& shape) override {
        if constexpr (!counts) shape.add_roughly(weight(this->state()));
      }
      const Weight& weight;
    };
    return std::make_unique<weighing_scout>(*this);
  }

  const Weight& weight;
  lane_notes notes;
};

template <problem P, weight_for<P> Weight>
class summing_worker final : public lane_worker<P> {
 public:
  explicit summing_worker(summing_question<P, Weight>& asked)
      : lane_worker<P>{asked, asked.notes}, question_{asked} {}

  stride advance(ration given) override { return this->walk(*this, given); }

  void publish(const path& /*from*/) override {
    question_.add(weights_.take_total(solutions_), solutions_);
    solutions_ = 0;
    this->publish_notes();
  }

  reply solution(const state_t<P>& state, const node& /*here*/) {
    if (limited_ && !this->shared_.claim_solutions(1)) [[unlikely]]
      return reply::refuse;
    ++solutions_;
    weights_(state);
    return limited_ && this->shared_.halted() ? reply::pause : reply::go_on;
  }

  template <suits_lanes Same>
  verdict offer(lanes<Same>& to, const state_t<P>& state, std::size_t depth, ration spent) {
    weigher<P, Weight> below{question_.weight};
    return to.attempt(state, depth, spent, unlimited, below, [&](const lane_count& found) {
      if (!this->shared_.claim_solutions(found.solutions)) return false;
      solutions_ += found.solutions;
      weights_.merge(below);
      return true;
    });
  }

 private:
  summing_question<P, Weight>& question_;
  bool limited_ = question_.settings().solution_limit.has_value();
  std::uint64_t solutions_ = 0;
  weigher<P, Weight> weights_{question_.weight};
};

template <problem P, weight_for<P> Weight, search_function Search = on_this_machine>
result<big_count> add_up(const P& p, const Weight& weight, const options& settings,
                         Search run = {}) {
  summing_question<P, Weight> asked{p, weight, settings};
  summing_worker<P, Weight> lead{asked};
  result<big_count> total = asked.answer(run(asked, lead));
  total.stats.used = asked.notes.used();
  return total;
}

}  // namespace backtrack::detail
