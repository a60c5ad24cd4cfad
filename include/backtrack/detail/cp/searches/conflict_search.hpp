// Finds requirements that can't hold together. Each has a switch, and the search assumes that they
// are on. A proof names the switches that it has used, and each of those is then left off in turn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>
#include "backtrack/detail/cp/searches/solution_search.hpp"

namespace backtrack::cp::detail {

class conflict_search final : public model_search {
 public:
  conflict_search(const specification& written, backtrack::detail::shared_limits& limits,
                  std::vector<std::size_t>& culprits)
      : model_{compile_for_learning(written, true, limits)},
        solver_{*model_, 0, limits, nullptr},
        culprits_{culprits},
        suspects_{model_->compiled->switches} {
    assume();
  }

  event step() override {
    const learning_solver::event last = solver_.step();
    if (last == learning_solver::event::decided) return event::node;
    if (last == learning_solver::event::learned) return event::work;
    if (last == learning_solver::event::assumptions_refuted) {
      drop_all_but(solver_.core());
    } else if (last == learning_solver::event::exhausted) {
      suspects_.clear();
    } else if (left_off_) {
      switch_to(*left_off_, true);
      needed_.push_back(*left_off_);
    } else {
      return event::exhausted;  // the model has a solution
    }
    note_culprits();
    if (suspects_.empty()) return event::exhausted;
    left_off_ = suspects_.back();
    suspects_.pop_back();
    assume();
    return event::work;
  }

  std::shared_ptr<const detail::solution> solution() const override { return nullptr; }
  path where() const override { return {}; }
  void must_beat(integer /*cost*/,
                 const std::shared_ptr<const detail::solution>* /*best*/) override {}
  std::optional<integer> bound() const override { return std::nullopt; }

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
    solver_.assume(std::move(on));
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
    const std::vector<variable_id>& switches = model_->compiled->switches;
    culprits_.clear();
    for (const std::vector<variable_id>* some : {&suspects_, &needed_}) {
      for (const variable_id id : *some)
        culprits_.push_back(
            static_cast<std::size_t>(std::ranges::lower_bound(switches, id) - switches.begin()));
    }
    std::ranges::sort(culprits_);
  }

  std::shared_ptr<const clause_model> model_;
  learning_solver solver_;
  std::vector<std::size_t>& culprits_;
  std::vector<variable_id> suspects_;  ///< switches that the last proof has used
  std::vector<variable_id> needed_;    ///< without any one of these, the rest have a solution
  std::optional<variable_id> left_off_;
};

}  // namespace backtrack::cp::detail
