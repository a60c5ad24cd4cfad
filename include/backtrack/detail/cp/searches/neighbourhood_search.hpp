// Large neighbourhood search. Most choices stay as they are in its solution, and the solver looks
// among the rest for a better one. When that has failed for a while it also takes one that is as
// good, to cross a plateau; and after much longer one that is a little worse.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/neighbourhoods/bandit.hpp"
#include "backtrack/detail/cp/neighbourhoods/subproblem.hpp"
#include "backtrack/detail/cp/relaxation/linear_bound.hpp"
#include "backtrack/detail/cp/searches/side_search.hpp"

namespace backtrack::cp::detail {

class neighbourhood_search final : public side_search {
 public:
  /// A second one shares the effort of the first, so that two threads can. While most rounds
  /// improve the solution, one of two gains would be lost, so it gets little.
  explicit neighbourhood_search(solution_pool& pool, bool is_second = false)
      : side_search{pool, {.least = 0.25, .most = 6.0}},
        random_{is_second ? ~pool.asked.seed : pool.asked.seed},
        is_second_{is_second} {}

 private:
  /// A way to make neighbourhoods.
  struct way {
    neighbourhood_rule rule;
    kept keeps;
    double size;
    double tries = 0;
  };

  bool is_ready() const override {
    return !pool_.known.found.empty() &&
           (!is_second_ || pool_.asked.is_eager || pool_.known.main_clock > 20'000'000);
  }

  /// It keeps a large share while the best solution is from a neighbourhood, or nearly. But where
  /// it can free most of the model, the main search is near its proof.
  double share() const override {
    const double rest = 1 - usual_part_;
    const double second = 0.01 + 0.49 * pool_.known.calm;
    return std::max(side_search::share(), followed_since_lead_ < 3 ? 2.0 * size() : 0) *
           std::max(rest * rest, 0.05) * (is_second_ ? second : 1 - second);
  }

  void begin() override {
    solver_->heuristic().heeds_rules = false;
    solver_->heuristic().lowered = cost();
    solver_->heuristic().choose_value = [this](const domain& d) {
      return near_->costs.has_cost(d.id)
                 ? std::optional{near_->costs.cheapest(solver_->domains(), d.id)}
                 : std::nullopt;
    };
  }

  event advance() override {
    using enum solver::event;
    const solver::event last = solver_->step();
    if (last == decided) return event::node;
    if (!solver_->is_in_subproblem())
      return last == at_root         ? start_neighbourhood()
             : last == unsatisfiable ? event::gave_up
                                     : event::work;
    if (last == satisfiable) return take_solution();
    if (last == unsatisfiable || solver_->conflicts() >= last_conflict_)
      end_neighbourhood(last == unsatisfiable);
    return event::work;
  }

  void find_ways() {
    using enum neighbourhood_rule;
    near_.emplace(solver_->model(), solver_->domains(), cost(), random_);
    const bool has_terms = std::ranges::any_of(near_->all.members, [this](const auto& each) {
      return each.size() == 1 && near_->costs.slope_of(each[0]) != 0;
    });
    const bool has_times = !near_->schedule.times.empty();
    const double size = std::min(16.0, static_cast<double>(near_->all.size()) / 2);
    for (const neighbourhood_rule rule :
         {at_random, runs, near, involved, blamed, costly, swaps, window}) {
      if (!near_->suits(rule)) continue;
      if (!has_times || rule == near) ways_.push_back({rule, kept::value, size});
      if (has_terms || has_times)
        ways_.push_back({rule, has_times ? kept::order : kept::cost, size});
    }
    for_ways_ = bandit{ways_.size()};
  }

  event start_neighbourhood() {
    if (!near_) find_ways();
    if (near_->all.size() < 3) return event::gave_up;
    if (!has_row_ && pool_.tightness() > 0.8) {
      has_row_ = true;
      pool_.known.relaxed.bound->post(*solver_, cost());
      solver_->restart();
      return event::work;
    }
    solver_->enter_subproblem();
    start_ = solver_->effort() + other_effort_;
    other_effort_ += 4 * solver_->domains().variables();
    cost_at_start_ = cost_;
    gain_ = 1;
    pool_.known.found.back() == followed_ ? free_some() : follow(pool_.known.found.back());
    return event::work;
  }

  /// Fixes all the user's variables, which gives the others their values.
  void follow(solution_ptr best) {
    followed_ = std::move(best);
    way_ = nullptr;
    for (variable_id id = 1; id <= followed_->values.size(); ++id)
      solver_->require({relation::equal, id, followed_->values[id - 1]});
    last_conflict_ = UINT64_MAX;
    ++followed_since_lead_;
    if (pool_.known.is_from_neighbourhood) note_lead();
    idle_ = 0;
  }

  void note_lead() {
    note_gain(1);
    followed_since_lead_ = 0;
  }

  void free_some() {
    way_ = &ways_[for_ways_.choose(random_, [](std::size_t /*any*/) { return true; })];
    near_->choose(way_->rule, static_cast<std::size_t>(way_->size + random_.fraction()), values_,
                  pool_.known.blamed);
    other_effort_ += std::exchange(near_->effort, 0);
    const bool goes_sideways = idle_ > 4 && random_.fraction() < 0.6;
    const auto by = static_cast<guide>(for_guides_.choose(random_, [&](std::size_t i) {
      return static_cast<guide>(i) == guide::relaxation
                 ? pool_.known.relaxed.bound != nullptr
                 : !goes_sideways || static_cast<guide>(i) != guide::solution;
    }));
    const subproblem part{*solver_, *near_, values_};
    part.keep_the_rest(way_->keeps);
    part.set_targets(way_->keeps, by, pool_.known.relaxed.values.get(), random_);
    const bool is_stuck = idle_ > 60 + tries_ / 8;
    const double worse = is_stuck ? 2.0 * random_.fraction() * usual_step_ : 0;
    if (goes_sideways && way_->keeps == kept::order && random_.below(2) == 0)
      part.require_less_burden();
    require_cost(goes_sideways
                     ? std::max<int128>(cost_, *pool_.known.to_beat + static_cast<int128>(worse))
                     : int128{cost_} - 1);
    last_conflict_ =
        solver_->conflicts() +
        std::uint64_t{40} * static_cast<std::uint64_t>(std::bit_width(1 + idle_ / 100));
  }

  void require_cost(int128 most) {
    const hull costs = cost().range(solver_->root());
    solver_->require(cost().at_most(std::clamp(most, costs.min - 1, costs.max)));
  }

  /// While solutions come without a conflict, it asks for ever larger gains.
  event take_solution() {
    const store& s = solver_->domains();
    const integer before = std::exchange(cost_, cost().min(s));
    const int128 step = int128{*pool_.known.to_beat} - cost_;
    values_.resize(solver_->model().start.variables());
    for (variable_id id = 0; id < values_.size(); ++id)
      values_[id] = s[id].is_fixed() ? s[id].min : decision_heuristic::no_target;
    other_effort_ += 2 * values_.size();
    const event found = offer_solution();
    if (way_ == nullptr) {
      solver_->leave_subproblem();
      return found;
    }
    if (found == event::solution) {
      followed_ = pool_.known.found.back();
      pool_.known.is_from_neighbourhood = true;
      note_lead();
      usual_step_ += (static_cast<double>(step) - usual_step_) / 4;
      idle_ = 0;
    }
    if (cost_ < before) last_conflict_ = std::max(last_conflict_, solver_->conflicts() + 20U);
    const bool was_easy =
        solver_->conflicts() == std::exchange(conflicts_at_solution_, solver_->conflicts());
    gain_ = was_easy && cost_ < before ? std::min(2 * gain_, largest_moderate) : 1;
    subproblem{*solver_, *near_, values_}.set_targets(way_->keeps, guide::solution, nullptr,
                                                      random_);
    require_cost(int128{cost_} - gain_);
    return found;
  }

  /// A way gets larger while the solver can exhaust its neighbourhoods, and smaller while they give
  /// nothing.
  void end_neighbourhood(bool is_exhausted) {
    solver_->leave_subproblem();
    if (way_ == nullptr) return;
    const auto gain = static_cast<double>(std::max<int128>(int128{cost_at_start_} - cost_, 0));
    usual_gain_ += gain > 0 ? (gain - usual_gain_) / 16 : 0;
    for (bandit* each : {&for_ways_, &for_guides_})
      each->note(std::sqrt(gain / usual_gain_),
                 static_cast<double>(solver_->effort() + other_effort_ - start_));
    const auto choices = static_cast<double>(near_->all.size());
    const double factor = 1.03 + 1 / (2 + way_->tries++);
    way_->size = std::clamp(way_->size * (is_exhausted ? factor
                                          : gain > 0   ? 1
                                                       : 1 / factor),
                            2.0, choices);
    usual_part_ += (way_->size / choices - usual_part_) / 16;
    ++idle_;
    ++tries_;
  }

  backtrack::detail::stable_rng random_;
  bool is_second_;
  std::optional<neighbourhood> near_;
  std::vector<way> ways_;
  bandit for_ways_;
  bandit for_guides_{guides};
  bool has_row_ = false;  ///< of the relaxation

  // Its solution.
  std::vector<integer> values_;  ///< by variable
  integer cost_ = 0;
  solution_ptr followed_;  ///< the pool's, when it last looked

  // Of this neighbourhood.
  way* way_ = nullptr;  ///< null while it only follows the pool
  std::uint64_t start_ = 0;
  std::uint64_t last_conflict_ = 0;
  std::uint64_t conflicts_at_solution_ = 0;
  integer gain_ = 1;
  integer cost_at_start_ = 0;

  std::uint64_t tries_ = 0;
  std::uint64_t idle_ = 0;                 ///< tries since the best solution
  std::uint64_t followed_since_lead_ = 3;  ///< best solutions since the last from a neighbourhood
  double usual_step_ = 0;                  ///< from one best cost to the next
  double usual_gain_ = 1;                  ///< of a neighbourhood that has any
  double usual_part_ = 0;                  ///< of the choices, that is free
};

}  // namespace backtrack::cp::detail
