// `reduce`: each thread folds into a value of its own, and those are merged at the end.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/walking.hpp"

namespace backtrack::detail {

template <class Add, class T, class P>
concept adder_for = std::invocable<Add&, T&, const state_t<P>&>;

template <problem P, std::copy_constructible T, adder_for<T, P> Add>
class folding_question final : public question_on<P> {
  /// On a cache line of its own.
  struct alignas(64) partial {
    T value;
  };

 public:
  class folding_worker final : public worker_on<P> {
   public:
    explicit folding_worker(folding_question& asked)
        : worker_on<P>{asked},
          question_{asked},
          value_{asked.partials_.emplace_back(new partial{asked.identity_})->value} {}

    stride advance(ration given) override { return this->walker_.walk(*this, given); }
    void publish(const path& /*from*/) override {
      question_.solutions_ += std::exchange(solutions_, 0);
    }

    reply solution(const state_t<P>& state, const node& /*here*/) {
      if (!this->shared_.claim_solutions(1)) return reply::refuse;
      ++solutions_;
      question_.add_(value_, state);
      return reply::go_on;
    }

   private:
    folding_question& question_;
    T& value_;
    std::uint64_t solutions_ = 0;
  };

  folding_question(const P& p, const T& identity, Add& add, const options& settings)
      : question_on<P>{p, settings, {.name = "reduce"}}, identity_{identity}, add_{add} {}

  std::unique_ptr<worker> hire() override { return std::make_unique<folding_worker>(*this); }
  findings save() const override { return {solutions_}; }

  template <std::invocable<T&, T&&> Merge>
  result<T> answer(const summary& ended, Merge& merge) {
    T& whole = partials_.front()->value;
    for (std::size_t i = 1; i < partials_.size(); ++i) merge(whole, std::move(partials_[i]->value));
    return make_result(std::move(whole), ended, solutions_);
  }

 private:
  const T& identity_;
  Add& add_;
  std::vector<std::unique_ptr<partial>> partials_;
  std::uint64_t solutions_ = 0;
};

}  // namespace backtrack::detail
