// The second half of `sample`: finds the solutions with given ranks in the search order.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/model/dice.hpp"
#include "backtrack/detail/questions/cached_count.hpp"

namespace backtrack::detail {

/// Random ranks below a total, met in rising order, and the states found at them.
template <std::copyable State>
class draws {
 public:
  draws(const big_count& total, std::size_t how_many, std::uint64_t seed) : states_(how_many) {
    dice random{seed};
    ranks_.reserve(how_many);
    for (std::size_t draw = 0; draw < how_many; ++draw)
      ranks_.emplace_back(uniform_below(total, random), draw);
    std::sort(ranks_.begin(), ranks_.end());
  }

  bool done() const { return next_ == ranks_.size(); }

  /// Passes the next `solutions` unless one of them was drawn. Says whether it did.
  [[gnu::noinline]] bool pass(const big_count& solutions) {
    if (passed_ + solutions > ranks_[next_].first) return false;
    passed_ += solutions;
    return true;
  }

  /// Sees the next solution. Returns whether more are needed.
  [[gnu::noinline]] bool see(const State& solution) {
    for (; !done() && ranks_[next_].first == passed_; ++next_)
      states_[ranks_[next_].second] = solution;
    ++passed_;
    return !done();
  }

  /// In the order of drawing. Only once `done`.
  std::vector<State> take() {
    std::vector<State> drawn;
    drawn.reserve(states_.size());
    for (std::optional<State>& state : states_) drawn.push_back(std::move(*state));
    return drawn;
  }

 private:
  /// Draws as many bits as `total` has, until they make a smaller number.
  static big_count uniform_below(const big_count& total, dice& random) {
    const std::size_t width = msb(total) + std::size_t{1};
    for (;;) {
      big_count rank = random.roll() >> (63 - (width - 1) % 64);
      for (std::size_t word = 0; word < (width - 1) / 64; ++word) rank = rank << 64 | random.roll();
      if (rank < total) return rank;
    }
  }

  std::vector<std::pair<big_count, std::size_t>> ranks_;
  std::vector<std::optional<State>> states_;
  std::size_t next_ = 0;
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
