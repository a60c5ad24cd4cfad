// What the searches for solutions that have a solver share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/solution_pool.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

class learning_search : public search {
 public:
  /// Where learning gains little, a depth-first search beside it has nearly all of the first tenth
  /// of a second or so. Otherwise that has one part in 32.
  double effort() const final {
    const std::uint64_t own = solver_ ? solver_->effort() : 0;
    const bool gains_little = solver_ && solver_->learns_little();
    return static_cast<double>(
        1'000'000 + (gains_little ? std::min(32 * own, 40'000'000 + own / 8) : own / 32));
  }

  event step() final {
    if (!solver_) start();
    catch_up();
    const solver::event last = solver_->step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::unsatisfiable && solver_->core().empty()) return event::finished;
    if (last == solver::event::learned && pool_.asked.shares_clauses) {
      if (auto clause = solver_->last_clause(2))
        pool_.for_other_threads.push_back(std::move(*clause));
    }
    if (last == solver::event::at_root || last == solver::event::unsatisfiable) {
      for (const std::vector<fact>& clause : std::exchange(pool_.from_other_threads, {}))
        solver_->require(clause);
      at_root();
    }
    if (last != solver::event::satisfiable) return event::work;
    pool_.add(
        std::make_shared<const solution>(written_, solver_->domains(), solver_->model().objective));
    after_own_solution();
    return event::solution;
  }

 protected:
  explicit learning_search(solution_pool& pool) : pool_{pool} {}

  /// Tells the solver of the solutions that are new in the pool.
  virtual void catch_up() = 0;
  virtual void at_root() {}
  virtual void after_own_solution() {}

  solution_pool& pool_;
  std::optional<solver> solver_;  ///< made at the first step, which a quick search never gets to

 private:
  void start() {
    written_ = std::make_shared<const specification>(pool_.written);
    std::vector<fact> clues;
    for (const stated_requirement& each : written_->clues())
      clues.push_back(*signed_condition{each.condition.get()}.as_fact());
    solver_.emplace(pool_.cache.clauses_of(*written_, pool_.limits), clues, pool_.asked.seed,
                    pool_.limits);
  }

  std::shared_ptr<const specification> written_;  ///< for the solutions to keep
};

}  // namespace backtrack::cp::detail
