// Raises the bound from below. It assumes a cost just above that, under which the row of the
// relaxation fixes most variables, and tries the values of the fractional solution first.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backtrack/detail/cp/relaxation/linear_bound.hpp"
#include "backtrack/detail/cp/searches/side_search.hpp"

namespace backtrack::cp::detail {

class bounding_search final : public side_search {
 public:
  explicit bounding_search(solution_pool& pool)
      : side_search{pool, {.least = 1.0 / 32, .most = 2}} {}

 private:
  bool is_ready() const override { return pool_.known.relaxed.bound != nullptr; }

  double share() const override {
    return side_search::share() + squared(squared(squared(squared(pool_.tightness()))));
  }

  void begin() override {
    solver_->heuristic().heeds_rules = false;
    solver_->heuristic().targets = *pool_.known.relaxed.values;
    pool_.known.relaxed.bound->post(*solver_, cost());
  }

  event advance() override {
    const solver::event last = solver_->step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::unsatisfiable && solver_->core().empty()) return event::finished;
    if (last == solver::event::satisfiable) {
      const event found = offer_solution();
      if (found == event::solution) note_gain(0.5);
      require_better_cost();
      return found;
    }
    if (last == solver::event::unsatisfiable) {
      raise_bound(assumed_ + 1);
      step_ = std::min(2 * step_ + 1, largest_moderate);
    }
    if (last == solver::event::undecided) {
      step_ /= 2;
      patience_ += patience_ / 2;
    }
    if (last == solver::event::unsatisfiable || last == solver::event::undecided ||
        (last == solver::event::at_root && !is_asking_))
      ask();
    return event::work;
  }

  void ask() {
    require_better_cost();
    is_asking_ = true;
    const hull costs = cost().range(solver_->root());
    raise_bound(clamped(costs.min));
    const int128 least = std::max<int128>(costs.min, pool_.known.bound.value_or(-largest));
    assumed_ =
        clamped(std::min(least + std::min<int128>(step_, (costs.max - least) / 2), costs.max));
    solver_->ask({cost().at_most(assumed_)}, patience_);
  }

  bool is_asking_ = false;
  integer assumed_ = 0;  ///< the most that the cost may be in this query
  integer step_ = 0;     ///< how far that is above the bound
  std::uint64_t patience_ = patience(2'000'000);
};

}  // namespace backtrack::cp::detail
