// The second half of `sample`: finds the solutions with given ranks in the search order.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/model/dice.hpp"
#include "backtrack/detail/questions/cached_count.hpp"
#include "backtrack/detail/runner/passes.hpp"

namespace backtrack::detail {

/// Random ranks below a total, met in rising order, and the states found at them. Millions of draws
/// take seconds, so the members that go through them all poll the limits.
template <std::copyable State>
class draws {
 public:
  draws(const big_count& total, std::size_t how_many, std::uint64_t seed, passes& limits)
      : total_{total}, how_many_{how_many}, seed_{seed}, limits_{limits} {
    const auto less = [&](const big_count& a, const big_count& b) { return limits.poll(), a < b; };
    ranks_.reserve(how_many);
    for (dice random{seed}; ranks_.size() < how_many;) ranks_.push_back(next_rank(random));
    std::sort(ranks_.begin(), ranks_.end(), less);
    ranks_.erase(std::unique(ranks_.begin(), ranks_.end(), std::not_fn(less)), ranks_.end());
  }

  bool done() const { return found_.size() == ranks_.size(); }

  /// Passes the next `solutions` unless one of them was drawn. Says whether it did.
  [[gnu::noinline]] bool pass(const big_count& solutions) {
    if (passed_ + solutions > ranks_[found_.size()]) return false;
    passed_ += solutions;
    return true;
  }

  /// Sees the next solution. Returns whether more are needed.
  [[gnu::noinline]] bool see(const State& solution) {
    if (ranks_[found_.size()] == passed_) found_.push_back(solution);
    ++passed_;
    return !done();
  }

  /// In the order of drawing, which it gets by drawing again. Only once `done`.
  std::vector<State> take() {
    std::vector<State> drawn;
    drawn.reserve(how_many_);
    for (dice random{seed_}; drawn.size() < how_many_;) {
      const auto place = std::lower_bound(ranks_.begin(), ranks_.end(), next_rank(random));
      drawn.push_back(found_[static_cast<std::size_t>(place - ranks_.begin())]);
    }
    return drawn;
  }

 private:
  /// Draws as many bits as the total has, until they make a smaller number.
  big_count next_rank(dice& random) {
    limits_.poll();
    const std::size_t width = msb(total_) + std::size_t{1};
    for (;;) {
      big_count rank = random.roll() >> (63 - (width - 1) % 64);
      for (std::size_t word = 0; word < (width - 1) / 64; ++word) rank = rank << 64 | random.roll();
      if (rank < total_) return rank;
    }
  }

  const big_count& total_;
  std::size_t how_many_;
  std::uint64_t seed_;
  passes& limits_;
  std::vector<big_count> ranks_;  ///< rising, and each once
  std::vector<State> found_;      ///< at the first of those
  big_count passed_;
};

/// Walks on one thread, and skips each subtree whose cached total holds no rank.
template <has_key P>
class picking_worker final : public worker_on<P> {
 public:
  picking_worker(cached_count_question<P>& asked, draws<state_t<P>>& wanted)
      : worker_on<P>{asked, memo<P, tally>::bytes_per_depth}, memo_{asked.known}, draws_{wanted} {}

  stride advance(ration given) override {
    stride done = this->walker_.walk(*this, given);
    if (draws_.done()) done.why = pause::finished;
    return done;
  }
  void clear() override {
    worker_on<P>::clear();
    memo_.clear();
  }
  void publish(const path& /*from*/) override {}

  reply solution(const state_t<P>& state, const node& /*here*/) {
    memo_.add(tally{1});
    return draws_.see(state) ? reply::go_on : reply::pause;
  }

  verdict enter(const state_t<P>& state, const node& here, ration /*spent*/) {
    const auto pass = [this](const tally& known) { return draws_.pass(known.value()); };
    return {.descend = !memo_.recall(state, here.depth, pass)};
  }

  void leave() { memo_.leave(); }

 private:
  memo<P, tally> memo_;
  draws<state_t<P>>& draws_;
};

}  // namespace backtrack::detail
