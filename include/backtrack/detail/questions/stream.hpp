// `for_each`: solutions flow from the workers to the caller, in order and in bounded memory.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/lane_worker.hpp"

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
        notes{*this},
        consumer_{consumer} {}

  std::unique_ptr<worker> hire() override {
    return std::make_unique<stream_worker<P, Consumer>>(*this);
  }

  void share_among(std::size_t threads) override {
    threads_ = threads;
    const std::size_t bytes = std::min<std::size_t>(this->settings().memory_limit / 8, 8 << 20);
    batch_size_ = std::clamp<std::size_t>(bytes / sizeof(state) / (4 * most_batches()), 1, 4096);
  }

  /// The solutions in a full batch, or 0 while there is no other thread.
  std::size_t batch_size() const { return batch_size_; }

  /// Those at the front get more room, or batches from further on could shut them out for good.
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
      dropped_ = !static_cast<bool>(consumer_(solution));
      if (dropped_) this->shared().halt(outcome::stopped);
    }
    if (calls_ == most_calls_) this->shared().halt(outcome::solution_limit);
    return !dropped_ && calls_ != most_calls_;
  }

  /// For the calling thread, which has found solutions that a halt keeps it from passing on.
  void drop() { dropped_ = true; }

  findings save() const override { return {calls_}; }

  result<std::uint64_t> answer(summary ended) {
    // The walkers may have finished the tree, but the consumer has not seen all of it.
    if (dropped_ || !waiting_.empty() || !ready_.empty()) ended.why = this->shared().why();
    result<std::uint64_t> made = make_result(calls_, ended, calls_);
    made.stats.used = notes.used();
    return made;
  }

  lane_notes notes;

 private:
  struct batch {
    path from;
    std::vector<state> solutions;
  };

  std::size_t most_batches() const { return 32 * threads_; }

  Consumer& consumer_;
  std::uint64_t calls_ = 0;
  std::uint64_t most_calls_ = this->settings().solution_limit.value_or(unlimited);
  bool dropped_ = false;  ///< whether the consumer will not see all that was found
  std::size_t threads_ = 1;
  std::size_t batch_size_ = 0;
  std::vector<batch> waiting_;  ///< in search order
  std::vector<batch> ready_;    ///< the calling thread's
};

template <problem P, consumer_for<P> Consumer>
class stream_worker final : public lane_worker<P> {
 public:
  explicit stream_worker(stream_question<P, Consumer>& asked)
      : lane_worker<P>{asked, asked.notes}, question_{asked} {}

  void prepare(const path& /*from*/) override { batch_size_ = question_.batch_size(); }
  stride advance(ration given) override { return this->walk(*this, given); }
  void publish(const path& from) override {
    if (!batch_.empty()) question_.post(from, std::exchange(batch_, {}));
    this->publish_notes();
  }

  reply solution(const state_t<P>& state, const node& /*here*/) {
    if (batch_size_ == 0) return question_.consume(state) ? reply::go_on : reply::pause;
    return keep(state) ? reply::go_on : reply::pause;
  }

  /// With a full batch it leaves the subtree to the walker, which pauses at its first solution.
  template <suits_lanes Same>
  verdict offer(lanes<Same>& to, const state_t<P>& state, std::size_t depth, ration spent) {
    if (batch_size_ > 0 && batch_.size() >= batch_size_) return {};
    sorter<state_t<P>>& below = to.empty_sorter();
    const std::size_t room = batch_size_ > 0 ? std::min(batch_size_, below.room) : below.room;
    return to.attempt(state, depth, spent, room, below, [&](const lane_count& /*found*/) {
      if (!below.sort()) return false;
      for (std::size_t i = 0; i < below.size(); ++i) take(below[i]);
      return true;
    });
  }

 private:
  void take(const state_t<P>& state) {
    if (batch_size_ > 0) {
      keep(state);
    } else if (this->shared_.halted()) {
      question_.drop();
    } else {
      question_.consume(state);
    }
  }

  [[gnu::noinline]] bool keep(const state_t<P>& state) {
    batch_.push_back(state);
    return batch_.size() < batch_size_;
  }

  stream_question<P, Consumer>& question_;
  std::size_t batch_size_ = 0;
  std::vector<state_t<P>> batch_;
};

template <problem P, consumer_for<P> Consumer>
result<std::uint64_t> stream(const P& p, Consumer& consumer, const options& settings) {
  stream_question<P, Consumer> asked{p, consumer, settings};
  stream_worker<P, Consumer> lead{asked};
  return asked.answer(search(asked, lead));
}

}  // namespace backtrack::detail
