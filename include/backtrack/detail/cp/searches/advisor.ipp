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
    solver_.leave_memory(limits.memory_limit() / 2);
  }

  /// The more it is trusted, the sooner it asks.
  std::uint64_t patience() const {
    return first_patience >> std::clamp(static_cast<int>(2.5 * trust_), 0, 9);
  }
  void forget_path() {
    asked_.reset();
    walked_.reset();
  }

  /// Returns whether the solver should have a turn now.
  bool wants_turn(const search_state& here) {
    if (here.is_refuted()) return false;
    const auto walked = static_cast<double>(
        here.effort() - std::exchange(walked_, here.effort()).value_or(here.effort()));
    if (asked_ && !is_still_open(here)) judge(false);
    if (!asked_ && (here.failures() < patience() || !ask(here))) return false;
    credit_ =
        std::min(credit_, 0.0) + std::exp2(trust_) * walked + (trust_ >= most_trust ? 20'000 : 0);
    // A wait that is far longer than all before it is another kind of trouble.
    if (here.failures() > 8 * longest_wait_) trust_ = std::max(trust_, 0.0);
    longest_wait_ =
        std::max(longest_wait_, here.failures() > 8 * longest_wait_ ? here.failures() : 0);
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

  bool is_still_open(const search_state& here) const {
    if (asked_->depth >= here.depth()) return false;
    const search_state::ancestor now = here.ancestor_at(asked_->depth);
    return now.effort == asked_->effort && !now.has_solution;
  }

  bool ask(const search_state& here) {
    const std::vector<integer>& witness = solver_.heuristic().targets;
    std::vector<fact> assumptions;
    depths_.clear();
    bool has_witness = !witness.empty();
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
      if (has_witness || move.has_solution) continue;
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

  double trust_ = 1;  ///< the solver gets 2 to this power times the walker's effort
  double credit_ = 0;
  double spent_ = 0;                             ///< since the last advice
  std::optional<std::uint64_t> walked_;          ///< the walker's effort when it last came
  std::uint64_t longest_wait_ = first_patience;  ///< in failures
};

/// The walker has done about as much as compiling will take, and its wait for a solution is not
/// just one among many.
inline bool is_worth_a_solver(const search_state& here) {
  return here.failures() >= advisor::first_patience &&
         here.effort() > here.model().compiled->bytes / 4 &&
         (here.effort_since_solution() >= here.effort() / 2 ||
          here.failures() >= 16 * advisor::first_patience);
}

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
  try {
    if (!own_ && !has_given_up_ && is_worth_a_solver(here)) {
      shared_limits memory{{.memory_limit = limits_.memory_left() / 8}};
      const std::shared_ptr<const clause_model>& model =
          cache_.clauses_of(written_, limits_, memory);
      if (!limits_.claim_memory(memory.memory_limit() - memory.memory_left())) throw no_room{};
      own_ = std::make_unique<consultation>(model, written_, limits_);
    }
    for (bool goes_on = own_ && (own_->has_credit() || own_->wants_turn(here)); goes_on;
         goes_on = own_->has_credit()) {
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

void advisor::forget_path() {
  if (own_) own_->forget_path();
}

bool advisor::give_up() {
  has_given_up_ = true;
  return std::exchange(own_, nullptr) != nullptr;
}

}  // namespace backtrack::cp::detail
