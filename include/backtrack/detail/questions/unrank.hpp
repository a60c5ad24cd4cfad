// The second pass of `sample`: finds the solutions with given ranks in the search order.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>
#include "backtrack/detail/questions/random_ranks.hpp"

#include "backtrack/big_count.hpp"
#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/tables/compact_count.hpp"

namespace backtrack::detail {

/// The ranks, and the states found at them.
template <std::copyable State, std::same_as<big_count> Count = big_count>
struct draws : random_ranks<Count> {
  using random_ranks<Count>::random_ranks;

  /// Sees the next solution. Returns whether more are needed.
  bool operator()(const State& solution) {
    if (this->is_next()) found.push_back(solution);
    return !this->done();
  }

  std::vector<State> found;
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
