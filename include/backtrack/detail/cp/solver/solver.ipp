// The loop of a solver.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/solver/presolve.ipp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

solver::solver(std::shared_ptr<const clause_model> model, std::span<const fact> standing,
               std::uint64_t seed, shared_limits& limits, learning_probe* probe)
    : model_{std::move(model)},
      engine_{*model_, limits, probe},
      heuristic_{*model_, engine_, seed},
      schedule_{!model_->compiled->written.rules.empty(),
                probe != nullptr ? probe->conflicts_between_restarts : 0},
      reduction_{engine_, limits, probe != nullptr && probe->conflicts_between_restarts != 0} {
  reduction_.charge();
  for (const fact& each : standing) engine_.add_clause({&each, 1});
}

solver::~solver() = default;

void solver::ask(std::vector<fact> assumptions, std::uint64_t most_effort) {
  const auto shared = static_cast<std::size_t>(
      std::ranges::mismatch(assumptions, assumptions_).in1 - assumptions.begin());
  const auto levels = std::ranges::upper_bound(assumed_, shared) - assumed_.begin();
  engine_.return_to(engine_.root_level() + static_cast<std::uint32_t>(levels));
  assumptions_ = std::move(assumptions);
  last_effort_ = backtrack::detail::saturating_add(effort(), most_effort);
  may_guess_ = true;
}

void solver::propagate_under(std::vector<fact> assumptions) {
  ask(std::move(assumptions));
  may_guess_ = false;
}

void solver::require(std::span<const fact> clause) {
  engine_.return_to(0);
  engine_.add_clause(clause);
}

void solver::adopt(std::span<const fact> clause) {
  engine_.return_to(0);
  engine_.add_clause(clause, static_cast<std::uint32_t>(clause.size()));
}

void solver::require(linear_row row) {
  engine_.return_to(0);
  engine_.add_row(std::move(row));
}

void solver::add_propagator(const std::function<propagator_ptr(store&)>& make) {
  engine_.return_to(0);
  added_.emplace_back(make(engine_.domains()))->seal();
}

variable_id solver::add_variable(integer min, integer max) {
  engine_.return_to(0);
  return engine_.add_variable(min, max);
}

void solver::enter_subproblem() {
  engine_.enter_subproblem();
  is_new_subproblem_ = true;
}

void solver::leave_subproblem() {
  engine_.leave_subproblem();
  has_shown_root_ = false;
}

solver::event solver::step() {
  core_.clear();
  if (engine_.is_refuted()) return event::unsatisfiable;
  if (std::exchange(in_network_, added_.size()) < added_.size())
    engine_.use_network(model_->make_network(engine_.domains(), added_));
  if (++steps_ % 64 == 0) reduction_.charge();
  const learning_engine::status found = engine_.propagate();
  if (found == learning_engine::status::paused) {
    reduction_.charge();
    return effort() < last_effort_ ? event::decided : event::undecided;
  }
  if (found == learning_engine::status::conflict) return learn();
  const bool must_reduce = reduction_.is_due() && !is_in_subproblem();
  if (schedule_.is_due(conflicts_)) {
    engine_.return_to(0);
    schedule_.restart(conflicts_);
  }
  if (std::exchange(is_astray_, false) || must_reduce) engine_.return_to(0);
  if (must_reduce) reduction_.reduce();
  if (std::exchange(is_new_subproblem_, false)) heuristic_.shuffle_open_variables();
  if (engine_.is_at_root() && !std::exchange(has_shown_root_, true)) return event::at_root;
  has_shown_root_ = false;
  return effort() < last_effort_ ? decide() : event::undecided;
}

solver::event solver::learn() {
  levels_ += engine_.level();
  const std::uint32_t glue = engine_.learn();
  glue_ += glue;
  is_astray_ = (schedule_.has_gone_astray(glue) && !is_in_subproblem()) || is_astray_;
  heuristic_.note_conflict();
  engine_.busy().decay(0.95);
  ++conflicts_;
  return engine_.is_refuted() ? event::unsatisfiable : event::learned;
}

solver::event solver::decide() {
  const store& s = engine_.domains();
  while (assumed_.size() > engine_.level() - engine_.root_level()) assumed_.pop_back();
  for (std::size_t i = assumed_.empty() ? 0 : assumed_.back(); i < assumptions_.size(); ++i) {
    const fact& next = assumptions_[i];
    if (next.holds(s)) continue;
    if ((!next).holds(s)) {
      for (const std::uint32_t level : engine_.levels_behind(!next))
        core_.push_back(assumptions_[assumed_[level - engine_.root_level() - 1] - 1]);
      core_.push_back(next);
      return event::unsatisfiable;
    }
    assumed_.push_back(i + 1);
    engine_.decide(next);
    return event::decided;
  }
  const std::optional<fact> chosen =
      heuristic_.choose(schedule_.follows_model() && heuristic_.heeds_rules, restarts());
  if (!chosen) return event::satisfiable;
  if (!may_guess_) return event::undecided;
  engine_.decide(*chosen);
  return event::decided;
}

}  // namespace backtrack::cp::detail
