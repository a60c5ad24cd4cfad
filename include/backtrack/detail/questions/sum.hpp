// `sum`, and `count` without a key: the walker adds up, and hands small subtrees to the lanes.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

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

template <std::copyable State, offered_function Weight>
void hash_weight([[maybe_unused]] fingerprint_hash& hash, [[maybe_unused]] const Weight& weight,
                 [[maybe_unused]] const State& solution) {
  if constexpr (!std::same_as<Weight, each_once>) hash.add_roughly(weight(solution));
}

/// Adds up the weights of some solutions. Weights of 64 bits can't overflow 128 in one slice.
template <problem P, weight_for<P> Weight>
struct weight_sum {
  using weight_type = std::remove_cvref_t<std::invoke_result_t<const Weight&, const state_t<P>&>>;
  static constexpr bool is_small = std::integral<weight_type> && sizeof(weight_type) <= 8;

  explicit weight_sum(const Weight& chosen) : weight{chosen} {}

  void operator()(const state_t<P>& state) { total += weight(state); }
  void merge(const weight_sum& other) { total += other.total; }
  auto take_total(std::uint64_t /*solutions*/) { return std::exchange(total, 0); }

  const Weight& weight;
  std::conditional_t<is_small, int128, big_count> total = 0;
};

/// `count` needs no look at a solution.
template <problem P>
struct weight_sum<P, each_once> : only_count {
  explicit weight_sum(each_once /*weight*/) {}

  void operator()(const state_t<P>& /*state*/) {}
  void merge(const weight_sum& /*other*/) {}
  static int128 take_total(std::uint64_t solutions) { return solutions; }
};

template <problem P, weight_for<P> Weight>
class sum_question final : public totals_question<P> {
  static constexpr bool counts = std::same_as<Weight, each_once>;

 public:
  class worker_type final : public lane_worker<P> {
   public:
    explicit worker_type(sum_question& asked) : lane_worker<P>{asked}, question_{asked} {}

    time_slice advance(budget given) override { return this->walk(*this, given); }

    void publish(const path& from) override {
      add_to(question_.total_, weights_.take_total(this->solutions_));
      lane_worker<P>::publish(from);
    }

    solution_reply solution(const state_t<P>& state, const node& /*here*/) {
      if (limited_ && !this->limits_.claim_solutions(1)) [[unlikely]]
        return solution_reply::refuse;
      ++this->solutions_;
      weights_(state);
      return limited_ && this->limits_.halted() ? solution_reply::pause : solution_reply::go_on;
    }

    template <suits_lanes Same>
    entry_decision offer(lanes<Same>& to, const state_t<P>& state, std::size_t depth,
                         budget spent) {
      weight_sum<P, Weight> below{question_.weight_};
      return to.attempt(state, depth, spent, unlimited, below, [&](const lane_count& found) {
        if (!this->count(found.solutions)) return false;
        weights_.merge(below);
        return true;
      });
    }

   private:
    sum_question& question_;
    bool limited_ = question_.settings.solution_limit.has_value();
    weight_sum<P, Weight> weights_{question_.weight_};
  };

  sum_question(const P& p, const Weight& weight, const options& chosen)
      : totals_question<P>{p, chosen, counts}, weight_{weight} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }
  std::unique_ptr<tree_cursor> make_cursor() override {
    if constexpr (counts) {
      return question_for<P>::make_cursor();
    } else {
      return this->cursor_hashing([this](fingerprint_hash& hash, const state_t<P>& solution) {
        hash_weight(hash, weight_, solution);
      });
    }
  }

 private:
  const Weight& weight_;
};

}  // namespace backtrack::detail
