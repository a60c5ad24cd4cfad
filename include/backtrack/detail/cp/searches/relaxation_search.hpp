// Solves the linear relaxation, gives its bound to the other searches, and then branches on it. The
// solver propagates each node, and dives for a solution near the fractional one.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/relaxation/branching_tree.hpp"
#include "backtrack/detail/cp/relaxation/linear_bound.hpp"
#include "backtrack/detail/cp/relaxation/primal_dual.hpp"
#include "backtrack/detail/cp/relaxation/relaxation_builder.hpp"
#include "backtrack/detail/cp/searches/side_search.hpp"

namespace backtrack::cp::detail {

class relaxation_search final : public side_search {
 public:
  explicit relaxation_search(solution_pool& pool)
      : side_search{pool, {.least = 1.0 / 16, .most = 2.0}}, memory_{pool.limits} {}

 private:
  enum class stage { propagating, relaxing, diving };

  /// How much a branch on a column has raised the bound, for each unit that it has moved.
  struct pseudo_cost {
    double total = 0;
    double count = 0;
  };

  /// It is worth most until its root is solved, and then where that has come near the best cost.
  double share() const override {
    const double boost = method_ && node_ == 0 && !pool_.known.relaxed.bound &&
                                 method_->steps() < 1000 && counted_ < 100'000'000 &&
                                 pool_.asked.sign != 0
                             ? 2.0
                             : 0;
    return side_search::share() + boost + 2 * squared(squared(pool_.tightness()));
  }

  void begin() override {
    solver_->heuristic().heeds_rules = false;
    visit(tree_.add({0, 0, 0, -largest, 0, 0, 0}, {}));
  }

  event advance() override {
    if (stage_ == stage::relaxing) return relax();
    const solver::event last = solver_->step();
    if (last == solver::event::unsatisfiable)
      return solver_->core().empty() ? event::finished : close();
    if (last == solver::event::satisfiable) {
      const event found = offer_solution();
      if (found == event::solution) note_gain(0.02);
      require_better_cost();
      if (!pool_.known.to_beat) return found;
      stage_ == stage::diving&& next_ ? void(descend()) : visit(node_);
      return found;
    }
    if (last != solver::event::undecided)
      return last == solver::event::decided ? event::node : event::work;
    if (stage_ == stage::diving) return descend();
    if (!method_ && !build()) return event::gave_up;
    method_->start(solver_->domains());
    stage_ = stage::relaxing;
    return event::work;
  }

  /// Returns false if there is nothing to gain, or no room.
  bool build() {
    const std::size_t most_entries =
        std::min<std::size_t>(1'000'000, pool_.limits.memory_limit() / 1024);
    program_ = std::make_shared<const linear_program>(
        relaxation_builder::build(solver_->model(), cost(), solver_->domains(), most_entries));
    if (program_->rows.empty() || !charge()) return false;
    method_.emplace(*program_, solver_->domains());
    other_effort_ += 16 * method_->effort();
    pseudo_costs_.resize(2 * program_->columns.size());
    for (const auto& [column, coefficient] : program_->cost.entries) {
      for (const std::size_t side : {0U, 1U})
        pseudo_costs_[2 * std::size_t{column} + side].total =
            std::abs(static_cast<double>(coefficient)) / 4;
    }
    return true;
  }

  bool charge() {
    return memory_.resize(128 * (program_->entries + program_->columns.size()) + tree_.heap_bytes(),
                          pool_.limits.memory_limit() / 4);
  }

  /// No solution that is still wanted costs more.
  integer most_cost() const {
    return std::min(cost().max(solver_->domains()), pool_.known.to_beat.value_or(largest) - 1);
  }

  void visit(std::size_t number) {
    node_ = number;
    stage_ = stage::propagating;
    solver_->propagate_under(tree_.facts_of(number));
  }

  event close() {
    while (!tree_.empty() && tree_.least_bound() >= pool_.known.to_beat.value_or(largest))
      tree_.take_best();
    if (tree_.empty()) return event::finished;
    raise_bound(tree_.least_bound());
    require_better_cost();
    visit(tree_.take_best());
    return event::work;
  }

  /// The root gets far more steps than any other node.
  bool is_solved() const {
    const double room = static_cast<double>(most_cost()) - method_->bound();
    const double error = std::abs(method_->cost() - method_->bound()) + method_->priced_excess();
    const double scale = std::min(room, 1 + std::abs(method_->bound()));
    if (room < -0.01) return true;
    if (node_ == 0)
      return method_->steps() >= 4000 ||
             (error <= 0.02 + 1e-4 * scale && method_->worst_excess() < 1e-3);
    return method_->steps() >= 300 ||
           (error <= 0.05 + 0.05 * scale && method_->worst_excess() < 0.02);
  }

  event relax() {
    method_->improve();
    other_effort_ += method_->effort();
    const bool reports = node_ == 0 &&
                         std::has_single_bit(static_cast<unsigned>(method_->steps())) &&
                         method_->steps() >= 128;
    if (!is_solved() && !reports) return event::work;
    const store& s = solver_->domains();
    const std::optional<linear_bound> exact = linear_bound::from(program_, method_->multipliers());
    other_effort_ += method_->effort() / 2;
    if (!exact) return event::gave_up;
    const integer bound = std::max({exact->least_cost(s), cost().min(s), tree_[node_].bound});
    raise_bound(std::min(bound, tree_.least_bound()));
    if (!is_solved()) return event::work;
    note_pseudo_cost();
    if (bound > most_cost()) return close();
    solver_->heuristic().targets = rounded_solution();
    if (node_ == 0) {
      pool_.known.relaxed = {
          std::make_shared<const linear_bound>(*exact),
          std::make_shared<const std::vector<integer>>(solver_->heuristic().targets), bound,
          cost().min(s)};
      method_->keep_balance();
    }
    std::vector<fact> fixed;
    exact->fix_by_reduced_costs(s, most_cost(), fixed);
    return branch(tree_.add({node_, 0, 0, bound, method_->bound(), 0, 0}, fixed));
  }

  void note_pseudo_cost() {
    const branching_tree::node& own = tree_[node_];
    if (own.distance == 0) return;
    const double gain =
        std::min(method_->bound(), static_cast<double>(most_cost()) + 1) - own.estimate;
    for (pseudo_cost* each :
         {&usual_cost_, &pseudo_costs_[2 * own.column + (own.distance > 0 ? 1 : 0)]})
      *each = {each->total + std::max(gain, 0.0) / std::abs(own.distance), each->count + 1};
  }

  std::vector<integer> rounded_solution() const {
    const store& s = solver_->domains();
    std::vector<integer> values(s.variables(), decision_heuristic::no_target);
    std::vector<double> weights(s.variables());
    for (std::size_t j = 0; j < program_->columns.size(); ++j) {
      const auto& [id, value] = program_->columns[j];
      if (!value && weights[id] == 0) values[id] = std::llround(method_->value_of(j));
      if (value && method_->value_of(j) > weights[id]) {
        weights[id] = method_->value_of(j);
        values[id] = *value;
      }
    }
    return values;
  }

  /// The fractional column whose two branches promise most, if there is one.
  std::optional<std::uint32_t> choose_column() const {
    std::optional<std::uint32_t> best;
    const double usual = 1e-6 + usual_cost_.total / (usual_cost_.count + 1);
    const auto expected = [&](const pseudo_cost& own) {
      return (own.total + usual / 2) / (own.count + 0.5);
    };
    double best_score = 0;
    for (std::uint32_t j = 0; j < program_->columns.size(); ++j) {
      const double part = method_->value_of(j) - std::floor(method_->value_of(j));
      const double score = part * expected(pseudo_costs_[2 * std::size_t{j}]) * (1 - part) *
                           expected(pseudo_costs_[2 * std::size_t{j} + 1]);
      if (part < 0.02 || part > 0.98 || score <= best_score) continue;
      best = j;
      best_score = score;
    }
    return best;
  }

  /// Where nothing is fractional, only the solver can go on, with more effort each time.
  event branch(std::size_t parent) {
    const std::optional<std::uint32_t> column = choose_column();
    const branching_tree::node own = tree_[parent];
    if (!charge()) return event::gave_up;
    next_.reset();
    if (column) {
      const auto& [id, value] = program_->columns[*column];
      const double at = method_->value_of(*column);
      const fact up = value ? fact{relation::equal, id, *value}
                            : fact{relation::above, id, static_cast<integer>(std::floor(at))};
      const double part = at - std::floor(at);
      for (const bool goes_up : {part < 0.3, part >= 0.3}) {
        if (next_) tree_.open(*next_);
        next_ =
            tree_.add({parent, 0, 0, own.bound, own.estimate, *column, goes_up ? 1 - part : -part},
                      {goes_up ? up : !up});
      }
      if (own.parent != 0 && 4 * diving_effort_ > other_effort_) return descend();
    }
    node_ = parent;
    stage_ = stage::diving;
    const std::uint64_t effort = column ? patience(8 * method_->effort() + 20'000)
                                        : (stuck_effort_ += stuck_effort_ / 2 + patience(100'000));
    dive_start_ = solver_->effort();
    solver_->ask(tree_.facts_of(parent), effort);
    return event::work;
  }

  /// It stays with a child, whose multipliers are near the last, unless that is far behind the
  /// best.
  event descend() {
    if (stage_ == stage::diving) diving_effort_ += solver_->effort() - dive_start_;
    const std::size_t number = next_.value_or(node_);
    const int128 lead = int128{tree_[number].bound} - tree_.least_bound();
    if (next_ &&
        (!pool_.known.to_beat || 2 * lead <= int128{*pool_.known.to_beat} - tree_.least_bound())) {
      visit(number);
      return event::work;
    }
    tree_.open(number);
    return close();
  }

  backtrack::detail::memory_claim memory_;
  std::shared_ptr<const linear_program> program_;
  std::optional<primal_dual> method_;
  branching_tree tree_;
  std::size_t node_ = 0;
  std::optional<std::size_t> next_;  ///< a child of that, which is not open
  stage stage_ = stage::propagating;
  std::vector<pseudo_cost> pseudo_costs_;  ///< by column: down, and up
  pseudo_cost usual_cost_;
  std::uint64_t diving_effort_ = 0;
  std::uint64_t dive_start_ = 0;
  std::uint64_t stuck_effort_ = 0;
};

}  // namespace backtrack::cp::detail
