// What the searches for solutions that have a solver share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/searches/solution_pool.hpp"
#include "backtrack/detail/cp/solver/solver.hpp"

namespace backtrack::cp::detail {

class learning_search : public search {
 protected:
  explicit learning_search(solution_pool& pool) : pool_{pool} {}

  /// A quick search never gets to this. The solver leaves that many bytes of the limit to others.
  void make_solver(std::uint64_t seed, std::size_t reserve) {
    reserve = std::max(reserve, pool_.reserve());
    const auto& model = pool_.cache.clauses_of(pool_.written, pool_.limits, pool_.limits);
    backtrack::detail::memory_claim room{pool_.limits};
    if (reserve > 0 && !room.resize(2 * model->compiled->bytes, reserve)) throw no_room{};
    solver_.emplace(model, clues_of(pool_.written), seed, pool_.limits);
    solver_->leave_memory(reserve);
  }

  /// Moves its clock on by the effort that it has made, over its share. It does so only now and
  /// then, so that a turn is long enough for the processor's caches. Returns the effort that it has
  /// counted.
  double pass_time(double share) {
    const std::uint64_t spent = solver_->effort() + other_effort_ - counted_;
    if (spent < std::min<std::uint64_t>(counted_ / 8, 1'000'000)) return 0;
    counted_ += spent;
    pool_.effort += spent;
    clock_ += static_cast<double>(spent) / share;
    return static_cast<double>(spent);
  }

  /// The effort for a query. The tests allow so little that even a small model leaves some
  /// undecided.
  std::uint64_t patience(std::uint64_t usual) const {
    return pool_.asked.is_eager ? usual / 4096 : usual;
  }

  /// What is to be made less. It is 0 where any solution will do.
  view cost() const {
    return pool_.asked.sign == 0 ? view{} : pool_.signed_cost(solver_->model().objective);
  }

  /// Tells the solver of the pool's best cost, which takes it to its root if that is new.
  void require_better_cost() {
    if (std::exchange(cutoff_, pool_.known.to_beat) == pool_.known.to_beat) return;
    const hull costs = cost().range(solver_->root());
    solver_->require(cost().at_most(std::clamp(int128{*cutoff_} - 1, costs.min - 1, costs.max)));
  }

  /// After `satisfiable`. The pool takes it unless it has one that is as good.
  event offer_solution() {
    if (pool_.known.to_beat && cost().min(solver_->domains()) >= *pool_.known.to_beat)
      return event::work;
    pool_.add(std::make_shared<const solution>(pool_.kept_model(), solver_->domains(),
                                               solver_->model().objective));
    return event::solution;
  }

  solution_pool& pool_;
  std::optional<solver> solver_;
  std::optional<integer> cutoff_;   ///< the cost that the solver knows it must beat
  std::uint64_t other_effort_ = 0;  ///< than the solver's
  std::uint64_t counted_ = 0;
  double clock_ = 0;  ///< in the effort of the main search
};

}  // namespace backtrack::cp::detail
