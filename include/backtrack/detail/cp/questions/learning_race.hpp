// `first`, `minimize` and `maximize` on a model under a checkpoint or MPI: the searches that learn
// take turns with the walker. A solution of theirs counts once its path is known, and is then like
// one that a walker has found further on. So the pieces and the best path still say all there is to
// save.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/cp/questions/race.hpp"
#include "backtrack/detail/cp/searches/solution_pool.hpp"
#include "backtrack/detail/questions/own_search.hpp"

namespace backtrack::detail {

template <library_problem P, objective_sense Sense>
class learning_race final : public race {
  using hooks = library_hooks<P>;
  using event = cp::detail::search::event;
  static constexpr int sign = sign_of(Sense);

 public:
  learning_race(best_solution_question<P, Sense>& asked, worker& walker) : question_{asked} {
    walker_ = &walker;
  }

 private:
  // In steps.
  static constexpr std::int64_t long_turn = 2048;
  static constexpr std::int64_t short_turn = 256;
  /// After this the walker has as many as the solver, since only its work is saved.
  static constexpr std::int64_t first_effort = 4'000'000;

  void prepare(const path& from) override {
    walker_->prepare(from);
    const incumbent<P, Sense>& best = question_.best();
    is_over_ = is_over_ || (sign == 0 && best.where());
    if (is_over_) return;
    if (!pool_) {
      // Each rank, and each run that has got further, searches in another way.
      const auto seed = static_cast<std::uint64_t>(question_.rank) + 1024 * question_.solutions;
      pool_.emplace(
          cp::detail::solution_pool{hooks::written(question_.subject),
                                    hooks::cache(question_.subject),
                                    question_.limits,
                                    {.sign = sign,
                                     .seed = seed,
                                     .needs_paths = true,
                                     .is_beside_walker = true,
                                     .thread = static_cast<std::size_t>(question_.rank)}});
    }
    if constexpr (sign != 0) {
      if (!best.cost() ||
          (pool_->known.to_beat && !beats<Sense>(*best.cost(), sign * *pool_->known.to_beat)))
        return;
      pool_->must_beat(*best.cost(), best.state() ? hooks::solution_of(*best.state()) : nullptr);
      pool_->where = best.where();
    }
  }

  time_slice advance(budget given) override {
    if (is_over_) drop_searches();
    if (!pool_) return walker_->advance(given);
    if (steps_left_ <= 0) {
      is_learning_ = !is_learning_;
      const bool has_priority = !pool_->learns_little && learned_ < first_effort;
      steps_left_ = !is_learning_ && has_priority ? short_turn : long_turn;
    }
    given.steps = std::min(given.steps, steps_left_);
    time_slice done = is_learning_ ? learn(given) : walker_->advance(given);
    steps_left_ -= done.steps;
    if (done.why == pause_reason::needs_memory && drop_searches()) done.why = pause_reason::yielded;
    return done;
  }

  time_slice learn(budget given) {
    try {
      if (!turns_) {
        pool_->cache.spare_clauses_of(pool_->written, question_.limits);
        turns_ = cp::detail::make_solution_searches(*pool_);
      }
    } catch (const search_halted&) {
      is_over_ = true;
      return {};
    }
    const time_slice done =
        turns_->run(given, question_.limits, [this](event last) { return take(last); });
    learned_ += done.steps;
    is_over_ = is_over_ || turns_->searches.empty();
    return done;
  }

  /// Returns whether the slice goes on.
  bool take(event last) {
    has_finished_ = last == event::finished;
    is_over_ = has_finished_ || (sign == 0 && last == event::solution);
    if (!pool_->known.found.empty() && !pool_->where &&
        (is_over_ || last == event::solution || pool_->is_path_due())) {
      pool_->find_path(is_over_);
      if (pool_->where && (sign == 0 || question_.limits.claim_solutions(1)))
        located_ = pool_->finder->destination();
    }
    return !is_over_ && !located_;
  }

  void publish(const path& from) override {
    walker_->publish(from);
    if (!pool_) return;
    if (located_) {
      ++question_.solutions;
      question_.offer(hooks::state_of(std::exchange(located_, nullptr)), *pool_->where);
    }
    const std::optional<std::int64_t>& to_beat = pool_->known.to_beat;
    const std::optional<std::int64_t>& bound = has_finished_ ? to_beat : pool_->known.bound;
    if (sign != 0 && bound)
      question_.share_bound(sign * std::min(*bound, to_beat.value_or(*bound)));
    if (has_finished_ && !to_beat && pool_->known.found.empty()) question_.is_answered = true;
  }

  /// Returns whether that has freed their memory.
  bool drop_searches() {
    is_over_ = true;
    const bool had_any = std::exchange(turns_, std::nullopt).has_value();
    pool_.reset();
    return had_any;
  }

  best_solution_question<P, Sense>& question_;
  std::optional<cp::detail::solution_pool> pool_;
  std::optional<cp::detail::scheduler> turns_;
  cp::detail::solution_ptr located_;  ///< in this slice, at the pool's path

  bool is_learning_ = false;
  std::int64_t steps_left_ = long_turn;  ///< of this turn
  std::int64_t learned_ = 0;             ///< steps
  bool has_finished_ = false;            ///< with a proof
  bool is_over_ = false;                 ///< the walker goes on alone
};

template <library_problem P, objective_sense Sense>
search_summary race_with_learning(best_solution_question<P, Sense>& asked, worker& callers_worker,
                                  const any_search_driver& run) {
  learning_race<P, Sense> both{asked, callers_worker};
  return run(asked, both);
}

}  // namespace backtrack::detail
