// The second pass of `sample`: finds the solutions with given ranks in the search order.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/search/passes.hpp"
#include "backtrack/detail/support/stable_rng.hpp"
#include "backtrack/detail/tables/compact_count.hpp"

namespace backtrack::detail {

/// Random ranks below a total, met in rising order, and the states found at them. Millions of draws
/// take seconds, so the members that go through them all poll the limits.
template <std::copyable State>
class draws {
 public:
  draws(const big_count& total, std::size_t how_many, std::uint64_t seed, pass_driver& passes)
      : total_{total}, how_many_{how_many}, seed_{seed}, passes_{passes} {
    const auto less = [&](const big_count& a, const big_count& b) { return passes.poll(), a < b; };
    ranks_.reserve(how_many);
    for (stable_rng random{seed}; ranks_.size() < how_many;) ranks_.push_back(next_rank(random));
    std::sort(ranks_.begin(), ranks_.end(), less);
    ranks_.erase(std::unique(ranks_.begin(), ranks_.end(), std::not_fn(less)), ranks_.end());
  }

  bool done() const { return found_.size() == ranks_.size(); }

  /// Skips the next `solutions` unless one of them was drawn. Says whether it did.
  BACKTRACK_NOINLINE bool skip(const big_count& solutions) {
    if (seen_ + solutions > ranks_[found_.size()]) return false;
    seen_ += solutions;
    return true;
  }

  /// Sees the next solution. Returns whether more are needed.
  BACKTRACK_NOINLINE bool operator()(const State& solution) {
    if (ranks_[found_.size()] == seen_) found_.push_back(solution);
    ++seen_;
    return !done();
  }

  /// In the order of drawing, which it gets by drawing again. Only once `done`.
  std::vector<State> take() {
    std::vector<State> drawn;
    drawn.reserve(how_many_);
    for (stable_rng random{seed_}; drawn.size() < how_many_;) {
      const auto place = std::lower_bound(ranks_.begin(), ranks_.end(), next_rank(random));
      drawn.push_back(found_[static_cast<std::size_t>(place - ranks_.begin())]);
    }
    return drawn;
  }

 private:
  /// Draws as many bits as the total has, until they make a smaller number.
  big_count next_rank(stable_rng& random) {
    passes_.poll();
    const std::size_t width = msb(total_) + std::size_t{1};
    for (;;) {
      big_count rank = random.next() >> (63 - (width - 1) % 64);
      for (std::size_t word = 0; word < (width - 1) / 64; ++word) rank = rank << 64 | random.next();
      if (rank < total_) return rank;
    }
  }

  const big_count& total_;
  std::size_t how_many_;
  std::uint64_t seed_;
  pass_driver& passes_;
  std::vector<big_count> ranks_;  ///< rising, and each once
  std::vector<State> found_;      ///< at the first of those
  big_count seen_;
};

/// Walks on one thread, and skips each subtree whose cached total holds no rank.
template <has_key P>
class unranking_worker final : public memoizing_worker<P, compact_count> {
 public:
  unranking_worker(question_for<P>& asked, transposition_table<P, compact_count>& table,
                   draws<state_t<P>>& wanted)
      : memoizing_worker<P, compact_count>{asked, table}, draws_{wanted} {}

  time_slice advance(budget given) override {
    time_slice done = this->walker_.walk(*this, given);
    if (draws_.done()) done.why = pause_reason::finished;
    return done;
  }

  solution_reply solution(const state_t<P>& state, const node& /*here*/) {
    this->memoizer_.add(compact_count{1});
    return draws_(state) ? solution_reply::go_on : solution_reply::pause;
  }

  entry_decision enter(const state_t<P>& state, const node& here, budget /*spent*/) {
    const auto skip = [this](const compact_count& known) { return draws_.skip(known.value()); };
    return {.descend = !this->memoizer_.recall(state, here.depth, skip)};
  }

 private:
  draws<state_t<P>>& draws_;
};

}  // namespace backtrack::detail
