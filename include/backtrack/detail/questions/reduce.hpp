// `reduce`: each thread folds into a value of its own, and those are merged at the end.
#pragma once

#include <concepts>
#include <iterator>
#include <list>
#include <memory>
#include <utility>

#include "backtrack/detail/questions/base.hpp"

namespace backtrack::detail {

template <class Add, class T, class P>
concept adder_for = std::invocable<Add&, T&, const state_t<P>&>;

template <problem P, std::copy_constructible T, adder_for<T, P> Add, std::invocable<T&, T&&> Merge>
class reduce_question final : public question_for<P> {
 public:
  class worker_type final : public worker_for<P> {
   public:
    explicit worker_type(reduce_question& asked)
        : worker_for<P>{asked},
          add_{asked.add_},
          value_{asked.partials_.emplace_back(asked.identity_).value} {}

    time_slice advance(budget given) override { return this->walker_.walk(*this, given); }

    solution_reply solution(const state_t<P>& state, const node& /*here*/) {
      if (!this->count(1)) return solution_reply::refuse;
      add_(value_, state);
      return solution_reply::go_on;
    }

   private:
    Add& add_;
    T& value_;
  };

  reduce_question(const P& p, const T& identity, Add& add, Merge& merge, const options& chosen,
                  const char* name = "reduce")
      : question_for<P>{p, chosen, {.name = name}}, identity_{identity}, add_{add}, merge_{merge} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  result<T> finish(const search_summary& ended) {
    T& whole = partials_.front().value;
    for (auto other = std::next(partials_.begin()); other != partials_.end(); ++other)
      merge_(whole, std::move(other->value));
    return this->make_result(std::move(whole), ended);
  }

 private:
  /// On a cache line of its own.
  struct alignas(64) partial {
    explicit partial(const T& start) : value(start) {}
    T value;
  };

  const T& identity_;
  Add& add_;
  Merge& merge_;
  std::list<partial> partials_;
};

}  // namespace backtrack::detail
