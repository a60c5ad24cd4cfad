// Looks for a first solution by short dives, each from scratch, in another order and with another
// rule for values. Where a model is large and loose, one that starts well needs hardly a conflict.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/neighbourhoods/value_costs.hpp"
#include "backtrack/detail/cp/searches/side_search.hpp"

namespace backtrack::cp::detail {

class greedy_search final : public side_search {
 public:
  explicit greedy_search(solution_pool& pool)
      : side_search{pool, {.least = 1.0 / 8, .most = 2}}, random_{pool.asked.seed} {}

 private:
  enum class rule {
    demanding,  ///< the cheapest of the values that have consequences, while there is room for
                ///< those
    cheapest,
    highest,
    at_random,
    lowest
  };
  static constexpr std::uint64_t rules = 5;

  void begin() override {
    const compiled_model& model = solver_->model();
    costs_.emplace(model, cost());
    for (const fact& each : model.clauses) {
      if (each.what == relation::not_equal) demanding_.emplace_back(each.id, each.value);
    }
    std::ranges::sort(demanding_);
    solver_->heuristic().heeds_rules = false;
    solver_->heuristic().lowered = cost();
    solver_->heuristic().choose_value = [this](const domain& d) { return choose_value(d); };
  }

  /// Once there is a solution, it only tries each rule for a better one.
  event advance() override {
    const solver::event last = solver_->step();
    if (last == solver::event::decided) return event::node;
    if (!solver_->is_in_subproblem()) {
      if (last == solver::event::unsatisfiable || (!pool_.known.found.empty() && dives_ >= 2))
        return event::gave_up;
      if (last == solver::event::at_root) solver_->enter_subproblem();
      last_conflict_ = solver_->conflicts() + 20 * luby(dives_ / rules + 1);
      return event::work;
    }
    const event found = last == solver::event::satisfiable ? offer_solution() : event::work;
    if (last == solver::event::satisfiable || last == solver::event::unsatisfiable ||
        solver_->conflicts() >= last_conflict_) {
      solver_->leave_subproblem();
      ++dives_;
    }
    return found;
  }

  std::optional<integer> choose_value(const domain& d) {
    const store& s = solver_->domains();
    const auto now = static_cast<rule>(dives_ % rules);
    if (now == rule::lowest || s.size(d.id) > 1024) return std::nullopt;
    if (now == rule::highest) return d.max;
    std::optional<std::pair<bool, int128>> best;
    integer chosen = d.min;
    value_cursor values{s, {d.id}};
    for (integer value = 0; values.next(s, {d.id}, value); other_effort_ += 8) {
      const bool is_easy =
          now != rule::demanding || !std::ranges::binary_search(demanding_, std::pair{d.id, value});
      const std::pair own{
          is_easy, now == rule::at_random ? int128{random_.next()} : costs_->cost_of(d.id, value)};
      if (!best || own < *best) std::tie(best, chosen) = std::pair{own, value};
    }
    return chosen;
  }

  backtrack::detail::stable_rng random_;
  std::optional<value_costs> costs_;
  std::vector<std::pair<variable_id, integer>>
      demanding_;  ///< values that some clause follows from
  std::uint64_t dives_ = 0;
  std::uint64_t last_conflict_ = 0;
};

}  // namespace backtrack::cp::detail
