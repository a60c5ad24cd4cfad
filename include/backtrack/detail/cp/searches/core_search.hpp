// Raises the bound by unsatisfiable cores. It assumes that each term of the cost is at its least.
// The terms of a core can't all be, so their sum takes their place, and starts one higher.
#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/relaxation/objective_terms.hpp"
#include "backtrack/detail/cp/searches/side_search.hpp"

namespace backtrack::cp::detail {

class core_search final : public side_search {
 public:
  explicit core_search(solution_pool& pool) : side_search{pool, {.least = 1.0 / 16, .most = 2}} {}

 private:
  void begin() override {
    solver_->heuristic().heeds_rules = false;
    sum_ = objective_terms{solver_->model(), cost()}.sum;
    for (std::size_t i = 0; i < sum_.terms.size(); ++i) places_[sum_.terms[i].id] = i;
    ready_ = sum_.terms.size();
    if (ready_ > 0) stratum_ = std::ranges::max(sum_.terms, {}, &weighted_term::weight).weight;
  }

  event advance() override {
    if (sum_.terms.size() < 2) return event::gave_up;
    const solver::event last = solver_->step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::at_root && !is_asking_) return ask();
    if (last == solver::event::unsatisfiable)
      return solver_->core().empty() ? event::finished : take_core();
    if (last != solver::event::satisfiable && last != solver::event::undecided) return event::work;
    const event found = last == solver::event::satisfiable ? offer_solution() : event::work;
    if (found == event::solution) note_gain(0.02);
    if (std::exchange(ready_, sum_.terms.size()) == sum_.terms.size()) lower_stratum();
    start_again();
    return found;
  }

  void start_again() {
    is_asking_ = false;
    core_size_ = SIZE_MAX;
    solver_->ask({});
    require_better_cost();
  }

  /// Heavy terms come first.
  void lower_stratum() {
    integer next = 1;
    for (const weighted_term& each : sum_.terms)
      next = std::max(next, each.weight < stratum_ ? each.weight : 1);
    stratum_ = std::max<integer>(std::min(next, stratum_ / 2), 1);
  }

  /// No term may rise by more than the gap.
  event ask() {
    const store& s = solver_->domains();
    const int128 bound = sum_.range(s).min - sum_.limit;
    raise_bound(clamped(bound));
    const int128 room = cost().max(s) - bound;
    if (room < 0) return event::finished;
    std::vector<fact> assumptions;
    for (std::size_t i = 0; i < sum_.terms.size(); ++i) {
      const integer weight = sum_.terms[i].weight;
      const view x = sum_.terms[i].item();
      if (weight > 0 && x.min(s) + room / weight < x.max(s))
        solver_->require(x.at_most(x.min(s) + room / weight));
      if (i < ready_ && weight >= stratum_ && !x.is_fixed(s))
        assumptions.push_back(x.at_most(x.min(s)));
    }
    other_effort_ += 8 * sum_.terms.size();
    is_asking_ = true;
    // With few assumptions, the query can be as hard as the whole proof.
    const bool has_more = stratum_ > 1 || ready_ < sum_.terms.size();
    solver_->ask(std::move(assumptions),
                 has_more ? patience(2'000'000) + counted_ / 2 : UINT64_MAX);
    return event::work;
  }

  /// It asks again under the core alone, in another order, for as long as that shrinks it.
  event take_core() {
    std::vector<fact> core = solver_->core();
    if (core.size() > 2 && core.size() < core_size_) {
      core_size_ = core.size();
      std::ranges::rotate(core, core.end() - 1);
      solver_->ask(std::move(core));
      return event::work;
    }
    start_again();
    for (fact& each : core) each = !each;
    solver_->require(core);
    return core.size() == 1 || merge(core) ? event::work : event::gave_up;
  }

  /// One of these bounds holds. Returns false if the numbers grow large.
  bool merge(const std::vector<fact>& risen) {
    linear_row row;
    integer weight = largest;
    int128 least = 1;
    for (const fact& each : risen) {
      const weighted_term& own = sum_.terms[places_.at(each.id)];
      weight = std::min(weight, own.weight);
      least += own.negated ? -each.value - 1 : each.value;
      row.terms.push_back({1, own.id, own.negated});
    }
    const int128 most = std::max(row.range(solver_->domains()).max, least);
    if (std::max(magnitude(least), magnitude(most)) * weight > largest_moderate / 4) return false;
    for (const fact& each : risen) sum_.terms[places_.at(each.id)].weight -= weight;
    const variable_id total = solver_->add_variable(clamped(least), clamped(most));
    row.terms.push_back({1, total, true});
    if (!row.is_moderate(solver_->domains())) return false;
    solver_->require(std::move(row));
    places_[total] = sum_.terms.size();
    sum_.terms.push_back({weight, total, false});
    return true;
  }

  linear_row sum_;  ///< the cost is its terms less its limit, where each total is just its sum
  std::unordered_map<variable_id, std::size_t> places_;  ///< of its terms
  std::size_t ready_ = 0;  ///< the later ones wait until the earlier have no core left
  integer stratum_ = 1;    ///< lighter ones are not assumed yet
  std::size_t core_size_ = SIZE_MAX;
  bool is_asking_ = false;
};

}  // namespace backtrack::cp::detail
