// Finds solutions: at first in the plain tree, where that may be all it takes, and then by
// learning.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/compiler/clause_compiler.hpp"
#include "backtrack/detail/cp/searches/learning/solver.hpp"
#include "backtrack/detail/cp/searches/model_search.hpp"
#include "backtrack/detail/cp/searches/plain_walk.hpp"

namespace backtrack::cp::detail {

inline std::shared_ptr<const clause_model> compile_for_learning(
    const specification& written, bool has_switches, backtrack::detail::shared_limits& limits) {
  auto made = std::make_shared<compiled_model>();
  const clause_compiler work{written, has_switches, *made, limits};
  made->start.heed(&limits);
  auto model = std::make_shared<const clause_model>(made);
  made->start.heed(nullptr);
  return model;
}

class solution_search final : public model_search {
  using request = backtrack::detail::own_search_request;
  using goal = request::goal;

 public:
  solution_search(const specification& written, model_cache& cache, const request& asked,
                  backtrack::detail::shared_limits& limits, const learning_probe* probe)
      : written_{written}, cache_{cache}, asked_{asked}, limits_{limits}, probe_{probe} {
    const bool optimizes = asked.wanted == goal::minimize || asked.wanted == goal::maximize;
    asked_.needs_paths =
        asked.needs_paths && std::ranges::none_of(written.variables, &formula::has_helper);
    const bool walks =
        probe == nullptr && (asked.wanted == goal::list || (asked.needs_paths && !optimizes));
    if (walks) walk_.emplace(cache.root_of(written, limits), limits);
    if (!walks) start_learning();
  }

  event step() override { return solver_ ? learn() : walk(); }

  std::shared_ptr<const detail::solution> solution() const override { return found_.back(); }
  path where() const override { return asked_.needs_paths ? walk_->route() : path{}; }

  void must_beat(integer cost, const std::shared_ptr<const detail::solution>* best) override {
    std::vector<integer> values;
    if (best != nullptr) values.push_back(0);
    if (best != nullptr)
      values.insert(values.end(), (*best)->values.begin(), (*best)->values.end());
    solver_->improve_on(asked_.wanted == goal::maximize ? -std::max(cost, -largest) : cost, values);
  }

  std::optional<integer> bound() const override {
    if (!solver_) return std::nullopt;
    return solver_->least(cost_view()) * (asked_.wanted == goal::maximize ? -1 : 1);
  }

 private:
  /// After this many the plain tree is given up.
  static constexpr int most_failures = 1000;

  /// What is to be made less.
  view cost_view() const {
    return asked_.wanted == goal::maximize ? -model_->compiled->objective
                                           : model_->compiled->objective;
  }

  event walk() {
    const plain_walk::event last = walk_->step();
    if (last == plain_walk::event::entered) return event::node;
    if (last == plain_walk::event::exhausted) return event::exhausted;
    if (last == plain_walk::event::solution) {
      const search_state& here = walk_->state();
      found_.push_back(std::make_shared<const detail::solution>(here.written(), here.domains(),
                                                                here.objective()));
      return event::solution;
    }
    if (last == plain_walk::event::would_pause || ++failures_ > most_failures) start_learning();
    return event::work;
  }

  void start_learning() {
    walk_.reset();
    shared_written_ = std::make_shared<const specification>(written_);
    model_ = cache_.clauses.get(limits_,
                                [this] { return compile_for_learning(written_, false, limits_); });
    solver_.emplace(*model_, asked_.seed, limits_, probe_);
    for (const stated_requirement& each : written_.clues()) {
      const fact clue = *signed_condition{each.condition.get()}.as_fact();
      solver_->require({&clue, 1});
    }
    for (const auto& each : found_) rule_out(*each);
    if (asked_.wanted == goal::minimize || asked_.wanted == goal::maximize)
      solver_->minimize(cost_view());
  }

  event learn() {
    const learning_solver::event last = solver_->step();
    if (last == learning_solver::event::decided) return event::node;
    if (last == learning_solver::event::learned) return event::work;
    if (last != learning_solver::event::solution) return event::exhausted;
    const store& s = solver_->domains();
    found_ = {
        std::make_shared<const detail::solution>(shared_written_, s, model_->compiled->objective)};
    if (asked_.needs_paths && !walk_) walk_.emplace(cache_.root_of(written_, limits_), limits_);
    if (asked_.needs_paths) walk_->go_to(*found_.back());
    if (asked_.wanted == goal::list) {
      rule_out(*found_.back());
    } else if (asked_.wanted != goal::first) {
      std::vector<integer> values(s.variables());
      for (variable_id id = 0; id < values.size(); ++id) values[id] = s[id].min;
      solver_->improve_on(cost_view().min(s), values);
    }
    return event::solution;
  }

  void rule_out(const detail::solution& known) {
    std::vector<fact> differences;
    for (const formula_ptr& x : written_.variables) {
      if (!x->has_helper)
        differences.push_back({relation::not_equal, id_of(*x), known.values[x->index]});
    }
    solver_->require(differences);
  }

  const specification& written_;
  model_cache& cache_;
  request asked_;
  backtrack::detail::shared_limits& limits_;
  const learning_probe* probe_;

  std::optional<plain_walk> walk_;
  int failures_ = 0;
  std::shared_ptr<const specification> shared_written_;
  std::shared_ptr<const clause_model> model_;
  std::optional<learning_solver> solver_;
  std::vector<std::shared_ptr<const detail::solution>>
      found_;  ///< all in the plain tree, or the latest
};

}  // namespace backtrack::cp::detail
