// Finds solutions. A depth-first search of the plain tree is far quicker for each node, so it has
// the first turn. Where the model has an order of its own, it keeps a share of the work beside
// learning.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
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
  using solution_ptr = std::shared_ptr<const detail::solution>;

 public:
  solution_search(const specification& written, model_cache& cache, const request& asked,
                  backtrack::detail::shared_limits& limits)
      : written_{written},
        cache_{cache},
        asked_{asked},
        limits_{limits},
        sign_{asked.wanted == goal::minimize   ? 1
              : asked.wanted == goal::maximize ? -1
                                               : 0},
        keeps_walking_{!written.rules.empty() && asked.wanted != goal::list &&
                       asked.is_first_thread} {
    asked_.needs_paths =
        asked.needs_paths && std::ranges::none_of(written.variables, &formula::has_helper);
    if (keeps_walking_ || asked.wanted == goal::list || (asked_.needs_paths && sign_ == 0))
      walk_.emplace(cache.root_of(written, limits), limits);
  }

  event step() override { return is_turn_of_walk() ? walk() : learn(); }

  solution_ptr solution() const override { return found_.back(); }
  path where() const override { return where_; }

  void must_beat(integer cost, const solution_ptr* best) override {
    if (best != nullptr) found_ = {*best};
    to_beat_ = sign_ * std::max(cost, -largest);
    tell_walk();
    tell_solver();
  }

  std::optional<integer> bound() const override {
    if (solver_) return sign_ * solver_->least(signed_cost(model_->compiled->objective));
    return root_bound_;
  }

 private:
  /// Where learning gains little, the walk has nearly all of the first tenth of a second or so.
  bool is_turn_of_walk() {
    const bool cost_creeps = solutions_of_walk_ > 200;
    if (cost_creeps || (!keeps_walking_ && failures_ > 1000)) walk_.reset();
    if (!walk_ || !keeps_walking_) return walk_.has_value();
    const std::uint64_t learned = solver_ ? solver_->effort() : 0;
    const bool pays = solver_ && solver_->learns_little();
    return walk_->state().effort() <=
           1'000'000 + (pays ? std::min(32 * learned, 40'000'000 + learned / 8) : learned / 32);
  }

  /// What is to be made less.
  view signed_cost(const view& objective) const { return sign_ < 0 ? -objective : objective; }

  event walk() {
    const search_state& here = walk_->state();
    if (!root_bound_) root_bound_ = sign_ * signed_cost(here.objective()).min(here.domains());
    const plain_walk::event last = walk_->step();
    if (last == plain_walk::event::entered) return event::node;
    if (last == plain_walk::event::exhausted) return event::exhausted;
    if (last == plain_walk::event::would_pause) walk_.reset();
    failures_ += last == plain_walk::event::failed ? 1 : 0;
    if (last != plain_walk::event::solution) return event::work;
    const auto made =
        std::make_shared<const detail::solution>(here.written(), here.domains(), here.objective());
    if (to_beat_ && sign_ * made->cost >= *to_beat_) return event::work;
    ++solutions_of_walk_;
    note(made, sign_ == 0);
    tell_solver();
    return event::solution;
  }

  event learn() {
    if (!solver_) start_learning();
    const learning_solver::event last = solver_->step();
    if (last == learning_solver::event::decided) return event::node;
    if (last == learning_solver::event::learned) return event::work;
    if (last != learning_solver::event::solution) return event::exhausted;
    note(std::make_shared<const detail::solution>(shared_written_, solver_->domains(),
                                                  model_->compiled->objective),
         false);
    if (asked_.wanted == goal::list) rule_out(*found_.back());
    if (sign_ != 0) solver_->improve_on_this();
    return event::solution;
  }

  void note(const solution_ptr& made, bool is_where_walk_is) {
    if (asked_.needs_paths && !is_where_walk_is && !guide_)
      guide_.emplace(cache_.root_of(written_, limits_), limits_);
    if (asked_.needs_paths && !is_where_walk_is) guide_->go_to(*made);
    if (asked_.needs_paths) where_ = (is_where_walk_is ? walk_ : guide_)->route();
    if (sign_ != 0) found_.clear();
    found_.push_back(made);
    if (sign_ != 0) to_beat_ = sign_ * made->cost;
    tell_walk();
  }

  void tell_walk() {
    if (!walk_ || !to_beat_) return;
    const view cost = signed_cost(walk_->state().objective());
    walk_->add_to_moves(cost.at_most(
        std::max(int128{*to_beat_}, int128{cost.min(walk_->state().model().compiled->start)}) - 1));
  }

  void tell_solver() {
    if (solver_ && to_beat_)
      solver_->improve_on(*to_beat_,
                          found_.empty() ? std::span<const integer>{} : found_.back()->values);
  }

  void start_learning() {
    shared_written_ = std::make_shared<const specification>(written_);
    model_ = cache_.clauses.get(limits_,
                                [this] { return compile_for_learning(written_, false, limits_); });
    solver_.emplace(*model_, asked_.seed, limits_, nullptr);
    for (const stated_requirement& each : written_.clues()) {
      const fact clue = *signed_condition{each.condition.get()}.as_fact();
      solver_->require({&clue, 1});
    }
    for (std::size_t i = 0; i < found_.size() && sign_ == 0; ++i) rule_out(*found_[i]);
    if (sign_ != 0) solver_->minimize(signed_cost(model_->compiled->objective));
    tell_solver();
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
  integer sign_;  ///< times the cost gives what is to be made less; 0 if nothing is

  bool keeps_walking_;
  std::optional<plain_walk> walk_;
  int failures_ = 0;
  int solutions_of_walk_ = 0;
  std::optional<integer> root_bound_;

  std::shared_ptr<const specification> shared_written_;
  std::shared_ptr<const clause_model> model_;
  std::optional<learning_solver> solver_;

  std::vector<solution_ptr> found_;  ///< all, or the best
  std::optional<integer> to_beat_;   ///< times the sign
  std::optional<plain_walk> guide_;  ///< which finds the paths
  path where_;
};

}  // namespace backtrack::cp::detail
