// When the walker asks the solver, about which node, and how much effort that may take.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/advisor.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

/// It asks about the shallowest node on the walker's path below which it knows of no solution. If
/// the solver finds one, the next question is about where the path leaves that *witness*.
class advisor::consultation {
 public:
  consultation(std::shared_ptr<const clause_model> model, const specification& written,
               shared_limits& limits)
      : solver_{std::move(model), clues_of(written), 0, limits} {
    solver_.leave_memory(limits.walkers_reserve());
  }

  /// The more it is trusted, the sooner it asks.
  std::uint64_t patience() const {
    return first_patience >> std::clamp(static_cast<int>(2.5 * trust_), 0, 9);
  }
  void forget_path() {
    asked_.reset();
    walked_.reset();
  }

  /// Ties may win again in another piece, so that they lose is only assumed.
  void limit_cost(const cost_limit& limit, const solution_ptr& best) {
    if (limit_ == limit && !best) return;
    if (!std::exchange(limit_, limit)) witness_cost_ *= limit.sign;
    const int128 tie = int128{limit.sign} * limit.cost;
    const hull costs = cost().range(solver_.root());
    const auto at_most = [&](int128 most) {
      return cost().at_most(std::clamp(most, costs.min - 1, costs.max));
    };
    solver_.require(at_most(tie));
    most_cost_ = limit.ties_win ? tie : tie - 1;
    cost_assumption_ = at_most(most_cost_);
    asked_.reset();
    std::vector<integer>& witness = solver_.heuristic().targets;
    if (!best || (!witness.empty() && witness_cost_ <= tie)) return;
    witness = best->values;
    witness.insert(witness.begin(), 0);
    witness_cost_ = int128{limit.sign} * best->cost;
  }

  /// Returns whether the solver should have a turn now.
  bool wants_turn(const search_state& here, std::uint64_t failures) {
    if (here.is_refuted()) return false;
    const auto walked = static_cast<double>(
        here.effort() - std::exchange(walked_, here.effort()).value_or(here.effort()));
    if (asked_ && !is_still_open(here)) judge(false);
    if (!asked_ && (failures < patience() || !ask(here))) return false;
    credit_ =
        std::min(credit_, 0.0) + std::exp2(trust_) * walked + (trust_ >= most_trust ? 20'000 : 0);
    // A wait that is far longer than all before it is another kind of trouble.
    if (failures > 8 * longest_wait_) trust_ = std::max(trust_, 0.0);
    longest_wait_ = std::max(longest_wait_, failures > 8 * longest_wait_ ? failures : 0);
    return has_credit();
  }

  bool has_credit() const { return asked_ && credit_ > 0; }

  /// Returns whether it was a node.
  bool step(search_state& here) {
    const std::uint64_t before = solver_.effort();
    const solver::event last = solver_.step();
    const auto spent = static_cast<double>(solver_.effort() - before + 64);
    credit_ -= spent;
    spent_ += spent;
    if (last == solver::event::unsatisfiable) refute(here);
    if (last == solver::event::satisfiable) {
      const store& s = solver_.domains();
      std::vector<integer>& witness = solver_.heuristic().targets;
      witness.resize(solver_.model().written.variables.size() + 1);
      for (variable_id id = 1; id < witness.size(); ++id) witness[id] = s[id].min;
      witness_cost_ = cost().min(s);
      asked_.reset();
      ask(here);
    }
    return last == solver::event::decided;
  }

 private:
  static constexpr double most_trust = 4;
  static constexpr double least_trust = -6;

  /// The node below a move on the walker's path.
  struct question {
    std::size_t depth;
    std::uint64_t effort;  ///< of the walker, when it made that move
  };

  /// What is to be made less. Until there is a limit, it can't tell.
  view cost() const {
    return limit_ && limit_->sign < 0 ? -solver_.model().objective : solver_.model().objective;
  }

  bool is_still_open(const search_state& here) const {
    if (asked_->depth >= here.depth()) return false;
    const search_state::ancestor now = here.ancestor_at(asked_->depth);
    return now.effort == asked_->effort && (limit_ || !now.has_solution);
  }

  bool ask(const search_state& here) {
    const std::vector<integer>& witness = solver_.heuristic().targets;
    std::vector<fact> assumptions;
    if (limit_) assumptions.push_back(cost_assumption_);
    depths_.assign(assumptions.size(), 0);
    bool has_witness = !witness.empty() && (!limit_ || witness_cost_ <= most_cost_);
    for (std::size_t depth = 0; depth < here.depth(); ++depth, credit_ -= 4) {
      const search_state::ancestor move = here.ancestor_at(depth);
      if (!move.assumed) continue;
      const auto [what, id, value] = *move.assumed;
      if (what == relation::equal && solver_.domains().is_wide(id)) {
        assumptions.insert(assumptions.end(),
                           {{relation::at_most, id, value}, {relation::above, id, value - 1}});
      } else {
        assumptions.push_back(*move.assumed);
      }
      depths_.resize(assumptions.size(), depth);
      has_witness = has_witness && move.assumed->allows(witness[id]);
      if (has_witness || (move.has_solution && !limit_)) continue;
      asked_ = {depth, move.effort};
      solver_.ask(assumptions_ = std::move(assumptions));
      return true;
    }
    return false;
  }

  /// It reckons that each branch that the walker has not got to is as large as its sibling.
  void refute(search_state& here) {
    const std::vector<fact>& core = solver_.core();
    const std::size_t depth =
        core.empty()
            ? 0
            : depths_.begin()[std::ranges::find(assumptions_, core.back()) - assumptions_.begin()];
    double done = 0;
    double part = 1;
    for (std::size_t below = depth + 1; below < here.depth(); ++below) {
      const search_state::ancestor move = here.ancestor_at(below);
      part /= 2;
      done += move.is_last ? part : 0;
    }
    const auto walked = static_cast<double>(here.effort() - here.ancestor_at(depth).effort);
    const double saved = walked * (1 - done) / std::max(done + part / 2, 1e-4);
    here.refute(depth);
    judge(saved > spent_);
  }

  void judge(bool has_paid) {
    trust_ = std::clamp(trust_ + (has_paid ? 0.75 : -1), least_trust, most_trust);
    asked_.reset();
    spent_ = 0;
  }

  solver solver_;
  std::optional<question> asked_;
  std::vector<fact> assumptions_;
  std::vector<std::size_t> depths_;  ///< of the moves that those are from

  std::optional<cost_limit> limit_;
  fact cost_assumption_{};
  // Times the sign.
  int128 most_cost_ = 0;
  int128 witness_cost_ = 0;

  double trust_ = 1;  ///< the solver gets 2 to this power times the walker's effort
  double credit_ = 0;
  double spent_ = 0;                             ///< since the last advice
  std::optional<std::uint64_t> walked_;          ///< the walker's effort when it last came
  std::uint64_t longest_wait_ = first_patience;  ///< in failures
};

advisor::advisor(const specification& written, model_cache& cache, shared_limits& limits)
    : written_{written},
      cache_{cache},
      limits_{limits},
      longest_turn_{std::ranges::any_of(written.variables, &formula::has_helper) ? 4U : 128U},
      steps_until_due_{static_cast<std::int64_t>(longest_turn_)} {}

advisor::~advisor() = default;

backtrack::detail::time_slice advisor::advise(search_state& here, backtrack::detail::budget given) {
  backtrack::detail::time_slice done;
  if (here.is_solved()) {
    steps_until_due_ = 1;
    return done;
  }
  const bool has_solved = here.effort_since_solution() < here.effort();
  in_all_ = {in_earlier_pieces_.effort + here.effort(),
             limit_ ? steps_under_limit_
                    : here.failures() + (has_solved ? 0 : in_earlier_pieces_.failures)};
  try {
    if (!own_ && !has_given_up_ && is_worth_a_solver(here))
      own_ = std::make_unique<consultation>(cache_.spare_clauses_of(written_, limits_), written_,
                                            limits_);
    if (own_ && limit_) own_->limit_cost(*limit_, std::exchange(best_, nullptr));
    for (bool goes_on = own_ && (own_->has_credit() || own_->wants_turn(here, in_all_.failures));
         goes_on; goes_on = own_->has_credit()) {
      if (done.nodes == given.nodes) done.why = backtrack::detail::pause_reason::needs_nodes;
      if (done.nodes == given.nodes || done.steps >= given.steps || limits_.halted()) return done;
      done.nodes += own_->step(here) ? 1U : 0U;
      ++done.steps;
    }
  } catch (const search_halted&) {
    give_up();
  } catch (const no_room&) {
    give_up();
  }
  steps_until_due_ = has_given_up_
                         ? INT64_MAX
                         : static_cast<std::int64_t>(std::min(
                               own_ ? 2 * own_->patience() : first_patience, longest_turn_));
  return done;
}

/// The walker has done about as much as compiling will take, and its wait for a solution is not
/// just one among many.
bool advisor::is_worth_a_solver(const search_state& here) const {
  return in_all_.failures >= first_patience && in_all_.effort > here.model().compiled->bytes / 4 &&
         (here.effort_since_solution() >= in_all_.effort / 2 ||
          in_all_.failures >= 16 * first_patience);
}

void advisor::forget_path() {
  in_earlier_pieces_ = in_all_;
  if (own_) own_->forget_path();
}

bool advisor::give_up() {
  has_given_up_ = true;
  return std::exchange(own_, nullptr) != nullptr;
}

}  // namespace backtrack::cp::detail
