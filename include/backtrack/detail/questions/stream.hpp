// `for_each`: solutions flow from the workers to the calling thread, in order and in bounded
// memory.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/walking.hpp"

namespace backtrack::detail {

template <class Consumer, class P>
concept consumer_for = std::invocable<Consumer&, const state_t<P>&>;

template <problem P, consumer_for<P> Consumer>
class stream_worker;

/// While the calling thread works alone it calls the consumer directly. Later, each stride makes a
/// batch, which waits until no open piece precedes it.
template <problem P, consumer_for<P> Consumer>
class stream_question final : public question_on<P> {
 public:
  using state = state_t<P>;

  stream_question(const P& p, Consumer& consumer, const options& settings)
      : question_on<P>{p, settings, {.name = "for_each", .follows_order = true}},
        consumer_{consumer} {}

  std::unique_ptr<worker> hire() override {
    return std::make_unique<stream_worker<P, Consumer>>(*this);
  }

  void share_among(std::size_t threads) override {
    threads_ = threads;
    const std::size_t bytes = std::min<std::size_t>(this->settings().memory_limit / 8, 8 << 20);
    batch_size_ = std::clamp<std::size_t>(bytes / sizeof(state) / (4 * most_batches()), 1, 1024);
  }

  /// The solutions in a full batch, or 0 while there is no other thread.
  std::size_t batch_size() const { return batch_size_; }

  /// Those at the front get some more room, or batches from further on could shut them out for
  /// good.
  bool has_room(bool at_front) const override {
    return waiting_.size() < most_batches() + (at_front ? threads_ + 4 : 0);
  }

  void post(const path& from, std::vector<state> solutions) {
    const auto later = [&](const batch& other) { return from < other.from; };
    waiting_.insert(std::find_if(waiting_.begin(), waiting_.end(), later),
                    {from, std::move(solutions)});
  }

  bool collect(const path* front) override {
    if (this->shared().halted()) return false;
    const bool all = front == nullptr || !this->keeps_order();
    auto next = waiting_.begin();
    for (; next != waiting_.end() && (all || next->from < *front); ++next)
      ready_.push_back(std::move(*next));
    waiting_.erase(waiting_.begin(), next);
    return !ready_.empty();
  }

  void deliver() override {
    for (const batch& each : ready_) {
      for (const state& solution : each.solutions) {
        if (this->shared().halted()) return;
        consume(solution);
      }
    }
    ready_.clear();
  }

  /// For the calling thread. Returns whether the consumer wants more.
  [[gnu::noinline]] bool consume(const state& solution) {
    ++calls_;
    if constexpr (std::is_void_v<std::invoke_result_t<Consumer&, const state&>>) {
      consumer_(solution);
    } else {
      declined_ = !static_cast<bool>(consumer_(solution));
      if (declined_) this->shared().halt(outcome::stopped);
    }
    if (calls_ == most_calls_) this->shared().halt(outcome::solution_limit);
    return !declined_ && calls_ != most_calls_;
  }

  findings save() const override { return {calls_}; }

  result<std::uint64_t> answer(summary ended) {
    // The walkers may have finished the tree, but the consumer has not seen all of it.
    if (declined_ || !waiting_.empty() || !ready_.empty()) ended.why = this->shared().why();
    return make_result(calls_, ended, calls_);
  }

 private:
  struct batch {
    path from;
    std::vector<state> solutions;
  };

  std::size_t most_batches() const { return 32 * threads_; }

  Consumer& consumer_;
  std::uint64_t calls_ = 0;
  std::uint64_t most_calls_ = this->settings().solution_limit.value_or(unlimited);
  bool declined_ = false;
  std::size_t threads_ = 1;
  std::size_t batch_size_ = 0;
  std::vector<batch> waiting_;  ///< in search order
  std::vector<batch> ready_;    ///< the calling thread's
};

template <problem P, consumer_for<P> Consumer>
class stream_worker final : public worker_on<P> {
 public:
  explicit stream_worker(stream_question<P, Consumer>& asked)
      : worker_on<P>{asked}, question_{asked} {}

  void prepare(const path& /*from*/) override { batch_size_ = question_.batch_size(); }
  stride advance(ration given) override { return this->walker_.walk(*this, given); }
  void publish(const path& from) override {
    if (!batch_.empty()) question_.post(from, std::exchange(batch_, {}));
  }

  reply solution(const state_t<P>& state, const node& /*here*/) {
    if (batch_size_ == 0) return question_.consume(state) ? reply::go_on : reply::pause;
    return keep(state) ? reply::go_on : reply::pause;
  }

 private:
  [[gnu::noinline]] bool keep(const state_t<P>& state) {
    batch_.push_back(state);
    return batch_.size() < batch_size_;
  }

  stream_question<P, Consumer>& question_;
  std::size_t batch_size_ = 0;
  std::vector<state_t<P>> batch_;
};

}  // namespace backtrack::detail
