// The loop of a solver.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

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
  engine_.return_to(0);
  assumptions_ = std::move(assumptions);
  last_effort_ = backtrack::detail::saturating_add(effort(), most_effort);
}

void solver::require(std::span<const fact> clause) {
  engine_.return_to(0);
  engine_.add_clause(clause);
}

void solver::add_propagator(const std::function<propagator_ptr(store&)>& make) {
  engine_.return_to(0);
  added_.emplace_back(make(engine_.domains()))->seal();
  engine_.use_network(model_->make_network(engine_.domains(), added_));
}

solver::event solver::step() {
  core_.clear();
  if (engine_.is_refuted()) return event::unsatisfiable;
  if (++steps_ % 64 == 0) reduction_.charge();
  const learning_engine::status found = engine_.propagate();
  if (found == learning_engine::status::paused) {
    reduction_.charge();
    return event::decided;
  }
  if (found == learning_engine::status::conflict) {
    levels_ += engine_.level();
    glue_ += engine_.learn();
    engine_.busy().decay(0.95);
    ++conflicts_;
    return engine_.is_refuted() ? event::unsatisfiable : event::learned;
  }
  if (schedule_.is_due(conflicts_) || reduction_.is_urgent()) {
    engine_.return_to(0);
    reduction_.reduce_if_due();
    schedule_.restart(conflicts_);
  }
  if (engine_.level() == 0 && !std::exchange(has_shown_root_, true)) return event::at_root;
  has_shown_root_ = false;
  return effort() < last_effort_ ? decide() : event::undecided;
}

solver::event solver::decide() {
  const store& s = engine_.domains();
  while (assumed_.size() > engine_.level()) assumed_.pop_back();
  for (std::size_t i = assumed_.empty() ? 0 : assumed_.back(); i < assumptions_.size(); ++i) {
    const fact& next = assumptions_[i];
    if (next.holds(s)) continue;
    if ((!next).holds(s)) {
      core_ = engine_.decisions_behind(!next);
      core_.push_back(next);
      return event::unsatisfiable;
    }
    assumed_.push_back(i + 1);
    engine_.decide(next);
    return event::decided;
  }
  const std::optional<fact> chosen = heuristic_.choose(schedule_.follows_model());
  if (chosen) engine_.decide(*chosen);
  return chosen ? event::decided : event::satisfiable;
}

}  // namespace backtrack::cp::detail
