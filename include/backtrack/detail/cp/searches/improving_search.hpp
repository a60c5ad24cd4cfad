// Looks for a better solution near the best one. While those come easily it assumes ever larger
// gains, so that the cost doesn't creep.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/main_search.hpp"

namespace backtrack::cp::detail {

class improving_search final : public main_search {
 public:
  explicit improving_search(solution_pool& pool) : main_search{pool} {}

 private:
  void catch_up() override {
    solver_->heuristic().lowered = cost();
    if (pool_.known.to_beat == cutoff_) return;
    std::vector<integer> values;
    if (!pool_.known.found.empty()) {
      values = pool_.known.found.back()->values;
      values.insert(values.begin(), 0);
    }
    improve_on(std::move(values));
  }

  /// Its own solution also has targets for the auxiliary variables.
  void after_own_solution() override {
    std::vector<integer> values(solver_->domains().variables());
    for (variable_id id = 0; id < values.size(); ++id) {
      const domain& d = solver_->domains()[id];
      values[id] = d.is_fixed() ? d.min : decision_heuristic::no_target;
    }
    improve_on(std::move(values));
  }

  /// The `values` are those of the best solution, by variable, if there is one.
  void improve_on(std::vector<integer> values) {
    if (!values.empty()) {
      if (role_.follows_best) solver_->heuristic().targets = std::move(values);
      const bool was_easy = solver_->conflicts() - conflicts_at_solution_ <= 20;
      gain_ = was_easy ? std::min(2 * gain_ + 1, int128{largest}) : gain_ / 2;
      conflicts_at_solution_ = solver_->conflicts();
    }
    require_better_cost();
  }

  void at_root() override {
    for (; restarts_ < solver_->restarts(); ++restarts_) gain_ /= 4;
    const hull costs = cost().range(solver_->root());
    pool_.raise_bound(clamped(costs.min));
    const int128 gain = std::min(gain_, (costs.max - costs.min + 1) / 2);
    solver_->ask(gain > 0 ? std::vector{cost().at_most(costs.max - gain)} : std::vector<fact>{});
  }

  int128 gain_ = 0;  ///< how much more than the least improvement it assumes
  std::uint64_t conflicts_at_solution_ = 0;
  std::uint64_t restarts_ = 0;
};

}  // namespace backtrack::cp::detail
