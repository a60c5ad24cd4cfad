// One thread's tries under `restarts`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/strategies/bound_as_cost.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

template <restartable P, objective_sense Sense>
class restart_tries : public visitor_defaults<P> {
  using state = state_t<P>;
  using goal = objective<P, Sense>;
  using cost_type = typename goal::cost_type;

  static constexpr bool is_told_cost =
      (goal::lower && has_must_be_below<P>) || (goal::upper && has_must_be_above<P>);

 public:
  struct findings {
    std::uint64_t solutions = 0;
    std::optional<state> best{};
    std::optional<cost_type> cost{};  ///< of `best`
    /// The best bound beyond the depth limit, in all of this try.
    std::optional<typename goal::bound_type> left_out{};
  };

  // NOLINTNEXTLINE(modernize-pass-by-value): a problem may have no cheap move
  restart_tries(const P& p, shared_limits& limits, std::uint64_t seed)
      : problem_(p), limits_{limits}, seeds_{seed} {}

  /// Takes in what any thread has found.
  void learn(const cutoff<cost_type, Sense>& shared) {
    if (!shared.cost || !cutoff_.admits(*shared.cost)) return;
    cutoff_ = shared;
    if (is_told_cost) is_under_way_ = false;
  }

  /// Goes on with the try, or starts the next. It is `finished` once one has exhausted its tree.
  time_slice advance(budget given) {
    if (!is_under_way_) start_try();
    const bool is_last_slice = nodes_left_ <= given.nodes;
    time_slice done = walker_.walk(*this, {given.steps, std::min(given.nodes, nodes_left_)});
    nodes_left_ -= done.nodes;
    if (done.why == pause_reason::needs_nodes && is_last_slice) {
      node_limit_ = saturating_add(node_limit_, node_limit_ / growth);
      is_under_way_ = false;
    }
    if (done.why == pause_reason::needs_memory) is_under_way_ = false;
    return done;
  }

  findings take_findings() { return std::exchange(found_, {.left_out = found_.left_out}); }

  solution_reply solution(const state& here, const node& /*where*/) {
    if (!limits_.claim_solutions(1)) return solution_reply::refuse;
    ++found_.solutions;
    cost_type cost = goal::cost(problem_, here);
    if (!cutoff_.admits(cost)) return solution_reply::go_on;
    found_.best = here;
    found_.cost = cutoff_.cost = std::move(cost);
    if (is_told_cost) is_under_way_ = false;
    return solution_reply::pause;
  }

  entry_decision enter(const state& here, const node& /*where*/, budget /*spent*/) const {
    return {.descend = cutoff_.admits(goal::bound(problem_, here))};
  }

  bool prunes_rest(const state& parent, const move_t<P>& move, const node& /*where*/,
                   std::size_t /*index*/) const {
    return !cutoff_.admits(goal::bound_from(problem_, parent, move));
  }

  bool left_out(const state& beyond, const node& /*where*/) {
    keep_best<Sense>(found_.left_out, goal::bound(problem_, beyond));
    return goal::has_bound;
  }

 private:
  static constexpr std::uint64_t first_node_limit = 128;
  static constexpr std::uint64_t growth = 4;  ///< the limit grows by one part in this many

  void start_try() {
    walker_.clear();
    if constexpr (is_told_cost && goal::lower) {
      if (cutoff_.cost) problem_.must_be_below(std::as_const(*cutoff_.cost));
    } else if constexpr (is_told_cost) {
      if (cutoff_.cost) problem_.must_be_above(std::as_const(*cutoff_.cost));
    }
    problem_.restart(seeds_.next());
    walker_.begin({});
    found_.left_out.reset();
    nodes_left_ = node_limit_;
    is_under_way_ = true;
  }

  P problem_;
  shared_limits& limits_;
  stable_rng seeds_;
  walker<P> walker_{problem_, limits_};
  cutoff<cost_type, Sense> cutoff_;
  findings found_;
  std::uint64_t node_limit_ = first_node_limit;
  std::uint64_t nodes_left_ = 0;  ///< in this try
  bool is_under_way_ = false;
};

}  // namespace backtrack::detail
