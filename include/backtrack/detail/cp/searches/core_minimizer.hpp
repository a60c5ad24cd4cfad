// Finds a minimal *unsatisfiable core*: requirements that can't hold together. Each has a switch,
// and the first query assumes that all are on. A proof names the switches that it has used, and
// each of those is then left off in turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/searches/scheduler.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

class core_minimizer final : public search {
 public:
  /// The model has switches.
  core_minimizer(std::shared_ptr<const clause_model> model, shared_limits& limits,
                 std::vector<std::size_t>& culprits)
      : solver_{std::move(model), {}, 0, limits},
        culprits_{culprits},
        suspects_{solver_.model().switches} {
    assume();
  }

  event step() override {
    const solver::event last = solver_.step();
    if (last == solver::event::decided) return event::node;
    if (last == solver::event::unsatisfiable) {
      drop_all_but(solver_.core());
    } else if (last != solver::event::satisfiable) {
      return event::work;
    } else if (left_off_) {
      switch_to(*left_off_, true);
      needed_.push_back(*left_off_);
    } else {
      return event::finished;  // the model has a solution
    }
    note_culprits();
    if (suspects_.empty()) return event::finished;
    left_off_ = suspects_.back();
    suspects_.pop_back();
    assume();
    return event::work;
  }

 private:
  /// For good.
  void switch_to(variable_id id, bool is_on) {
    const fact set{is_on ? relation::above : relation::at_most, id, 0};
    solver_.require({&set, 1});
  }

  void assume() {
    std::vector<fact> on;
    on.reserve(suspects_.size());
    for (const variable_id id : suspects_) on.push_back({relation::above, id, 0});
    solver_.ask(std::move(on));
  }

  void drop_all_but(std::vector<fact> core) {
    std::ranges::sort(core, {}, &fact::id);
    if (left_off_) switch_to(*left_off_, false);
    std::erase_if(suspects_, [&](variable_id id) {
      const bool is_innocent = !std::ranges::binary_search(core, id, {}, &fact::id);
      if (is_innocent) switch_to(id, false);
      return is_innocent;
    });
  }

  void note_culprits() {
    const std::vector<variable_id>& switches = solver_.model().switches;
    culprits_.clear();
    for (const std::vector<variable_id>* some : {&suspects_, &needed_}) {
      for (const variable_id id : *some)
        culprits_.push_back(
            static_cast<std::size_t>(std::ranges::lower_bound(switches, id) - switches.begin()));
    }
    std::ranges::sort(culprits_);
  }

  solver solver_;
  std::vector<std::size_t>& culprits_;
  std::vector<variable_id> suspects_;  ///< switches that the last proof has used
  std::vector<variable_id> needed_;    ///< without any one of these, the rest have a solution
  std::optional<variable_id> left_off_;
};

}  // namespace backtrack::cp::detail
