// The learning search that every call has, and that could answer it alone. It starts from the
// hints, and exchanges short clauses with the other threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/learning_search.hpp"
#include "backtrack/detail/cp/searches/role.hpp"

namespace backtrack::cp::detail {

class main_search : public learning_search {
 public:
  double effort() const final { return pool_.effort_at(clock_); }

  event step() final {
    if (!solver_) start();
    if (pool_.is_settled()) return event::finished;
    catch_up();
    const solver::event last = solver_->step();
    pool_.learns_little = solver_->learns_little();
    pass_time(role_.share);
    pool_.known.main_clock = clock_;
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::unsatisfiable && solver_->core().empty()) return event::finished;
    if (last == solver::event::learned) note_clause();
    if (last == solver::event::satisfiable) {
      const event found = offer_solution();
      drop_hints();
      after_own_solution();
      return found;
    }
    if (!hinted_.empty()) {
      if (last == solver::event::unsatisfiable || last == solver::event::undecided) weaken_hints();
    } else if (last == solver::event::at_root || last == solver::event::unsatisfiable) {
      for (const std::vector<fact>& clause : std::exchange(pool_.from_other_threads, {}))
        solver_->adopt(clause);
      at_root();
    }
    return event::work;
  }

 protected:
  using learning_search::learning_search;

  const role role_ = role_of(pool_.asked.thread, pool_.threads);

  /// Tells the solver of the solutions that are new in the pool.
  virtual void catch_up() = 0;
  virtual void at_root() {}
  virtual void after_own_solution() {}

 private:
  /// Hints for all variables get any effort that they need.
  void start() {
    make_solver(pool_.asked.seed,
                pool_.asked.is_beside_walker ? pool_.limits.memory_limit() / 2 : 0);
    pool_.known.model_bytes = 1 + solver_->model().bytes;
    solver_->heuristic().heeds_rules = role_.heeds_rules;
    solver_->heuristic().strays_every = role_.strays_every;
    solver_->schedule().shortest_run = role_.shortest_run;
    const specification& written = pool_.written;
    std::vector<integer>& targets = solver_->heuristic().targets;
    for (const auto& [id, value] : written.hints) {
      targets.resize(id + 1, decision_heuristic::no_target);
      targets[id] = value;
      if (!solver_->domains().is_wide(id)) {
        hinted_.push_back({relation::equal, id, value});
      } else {
        hinted_.insert(hinted_.end(),
                       {{relation::at_most, id, value}, {relation::above, id, value - 1}});
      }
    }
    const auto is_settled = [&](const formula_ptr& x) {
      return x->has_helper || x->is_fixed() || written.hints.contains(id_of(*x));
    };
    hints_end_ = 2'000'000 + solver_->model().bytes / 4;
    solver_->ask(hinted_, hinted_.empty() || std::ranges::all_of(written.variables, is_settled)
                              ? UINT64_MAX
                              : hints_end_);
  }

  /// It gives up those that are to blame, which stay as targets.
  void weaken_hints() {
    std::vector<fact> core = solver_->core();
    if (core.empty() || solver_->effort() >= hints_end_) return drop_hints();
    std::ranges::sort(core, {}, &fact::id);
    std::erase_if(hinted_, [&](const fact& each) {
      return std::ranges::binary_search(core, each.id, {}, &fact::id);
    });
    solver_->ask(hinted_, hinted_.empty() ? UINT64_MAX : hints_end_ - solver_->effort());
  }

  void drop_hints() {
    if (!std::exchange(hinted_, {}).empty()) solver_->ask({});
  }

  void note_clause() {
    pool_.known.blamed[solver_->conflicts() % pool_.known.blamed.size()] = solver_->most_blamed();
    if (pool_.threads == 1) return;
    if (auto clause = solver_->last_clause(12); clause && pool_.for_other_threads.size() < 1000)
      pool_.for_other_threads.push_back(std::move(*clause));
  }

  std::vector<fact> hinted_;  ///< what it still assumes
  std::uint64_t hints_end_ = 0;
};

}  // namespace backtrack::cp::detail
