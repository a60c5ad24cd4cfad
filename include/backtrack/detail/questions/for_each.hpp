// `for_each`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/lane_worker.hpp"
#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/questions/solution_queue.hpp"

namespace backtrack::detail {

template <class Consumer, class P>
concept consumer_for = std::invocable<Consumer&, const state_t<P>&>;

template <problem P>
class for_each_question final : public question_for<P> {
  using state = state_t<P>;

 public:
  class worker_type final : public lane_worker<P> {
   public:
    explicit worker_type(for_each_question& asked) : lane_worker<P>{asked}, queue_{asked.queue_} {}

    void prepare(const path& /*from*/) override { batch_size_ = queue_.batch_size(); }
    time_slice advance(budget given) override { return this->walk(*this, given); }

    void publish(const path& from) override {
      if (!batch_.empty()) queue_.post(from, std::exchange(batch_, {}));
      heap_bytes_ = 0;
      lane_worker<P>::publish(from);
    }

    solution_reply solution(const state& found, const node& /*here*/) {
      const bool has_room = batch_size_ == 0 ? queue_.consume(found) : add_to_batch(found);
      return has_room ? solution_reply::go_on : solution_reply::pause;
    }

    /// With a full batch it leaves the subtree to the walker, which pauses at its first solution.
    template <suits_lanes Same>
    entry_decision offer(lanes<Same>& to, const state& top, std::size_t depth, budget spent) {
      if (batch_size_ > 0 && batch_.size() >= batch_size_) return {};
      auto& below = to.empty_sorter();
      const std::size_t room = batch_size_ > 0 ? std::min(batch_size_, below.room) : below.room;
      return to.attempt(top, depth, spent, room, below, [&](const lane_count& /*found*/) {
        if (!below.sort()) return false;
        for (std::size_t i = 0; i < below.size(); ++i)
          batch_size_ > 0 ? void(add_to_batch(below[i])) : queue_.consume_unless_halted(below[i]);
        return true;
      });
    }

   private:
    BACKTRACK_NOINLINE bool add_to_batch(const state& found) {
      batch_.push_back(found);
      heap_bytes_ += heap_bytes_of(batch_.back());
      return batch_.size() + heap_bytes_ / sizeof(state) < batch_size_;
    }

    solution_queue<state>& queue_;
    std::size_t batch_size_ = 0;
    std::vector<state> batch_;
    std::size_t heap_bytes_ = 0;  ///< of its states
  };

  for_each_question(const P& p, typename solution_queue<state>::consumer take,
                    const options& chosen)
      : question_for<P>{p, chosen, {.name = "for_each", .follows_order = true}},
        queue_{*this, std::move(take)} {
    this->deliveries = &queue_;
  }

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  result<std::uint64_t> finish(search_summary ended) const {
    if (!queue_.is_drained()) ended.why = this->limits.why();  // even if the walkers have finished
    return this->make_result(this->solutions, ended);
  }

 private:
  solution_queue<state> queue_;
};

template <problem P>
result<std::uint64_t> list_erased(const P& p, typename solution_queue<state_t<P>>::consumer take,
                                  const options& settings) {
  if constexpr (library_problem<P>) {
    if (allows_own_search(settings) && wants_few(settings) && !settings.ordered)
      return list_few(p, settings, "for_each", std::move(take));
  }
  return answer(for_each_question<P>{p, std::move(take), settings});
}

/// The consumer's type is erased, so that all calls on one problem share one copy of the search.
template <problem P, consumer_for<P> Consumer>
result<std::uint64_t> list_solutions(const P& p, Consumer& f, const options& settings) {
  const auto take = [&f](const state_t<P>& solution) {
    if constexpr (std::is_void_v<decltype(f(solution))>) {
      f(solution);
      return true;
    } else {
      return static_cast<bool>(f(solution));
    }
  };
  return list_erased(p, take, settings);
}

}  // namespace backtrack::detail
