// Tries with growing node limits, each thread on its own copy of the problem.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "backtrack/aim.hpp"
#include "backtrack/detail/driver/check_options.hpp"
#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/parallel/slice_sizer.hpp"
#include "backtrack/detail/parallel/stop_monitor.hpp"
#include "backtrack/detail/parallel/thread_pool.hpp"
#include "backtrack/detail/platform/cores.hpp"
#include "backtrack/detail/search/passes.hpp"
#include "backtrack/detail/strategies/bound_as_cost.hpp"
#include "backtrack/detail/strategies/diagnosis.hpp"
#include "backtrack/detail/strategies/restart_tries.hpp"
#include "backtrack/optimum.hpp"

namespace backtrack::detail {

template <restartable P, objective_sense Sense>
class restart_search {
  using goal = objective<P, Sense>;
  using tries = restart_tries<P, Sense>;
  static constexpr bool optimizes = Sense != objective_sense::none;

 public:
  restart_search(const P& p, std::uint64_t seed, const options& settings, const aim<P>& target)
      : problem_{p}, settings_{settings}, aim_{target}, seeds_{seed} {
    if constexpr (optimizes) cutoff_.cost = target.better_than;
  }

  optimum<P> run() {
    const std::size_t threads = settings_.threads == all_cores
                                    ? usable_cores()
                                    : static_cast<std::size_t>(settings_.threads);
    try {
      find_root_bound();
    } catch (const search_halted&) {
      return {{std::nullopt, limits_.why(), {.elapsed = passes_.elapsed()}}};
    }
    tries own{problem_, limits_, seeds_.next()};
    if (threads > 1) {
      work(own, [this] { return overrides_.force_threads || passes_.elapsed() > seconds{1e-3}; });
      if (!limits_.halted()) work_together(own, threads);
    }
    work(own, [] { return false; });
    deliver();
    return finish();
  }

 private:
  /// A model is compiled here, where the limits can end that.
  void find_root_bound() {
    if constexpr (goal::has_bound || is_interruptible<P>) {
      const P own(problem_);  // which may learn, as the caller's must not
      root_bound_ = goal::bound(own, root_of(own, limits_));
    } else {
      root_bound_.emplace();
    }
  }

  /// Until the search ends, or some thread's stack doesn't fit beside the others.
  void work_together(tries& own, std::size_t threads) {
    thread_pool pool{limits_};
    threads = pool.start(threads);
    has_helpers_ = true;
    const auto is_crowded = [this] { return is_crowded_.load(); };
    const auto take_part = [&](std::size_t /*step*/) {
      if (is_caller()) return work(own, is_crowded);
      tries other{problem_, limits_, next_seed()};
      work(other, is_crowded);
    };
    pool.run(threads, take_part, true);
    has_helpers_ = false;
  }

  template <std::predicate Until>
  void work(tries& own, Until until) {
    slice_sizer sizer;
    while (!limits_.halted() && !until()) {
      const budget given = prepare(own, std::min(sizer.steps(), overrides_.most_steps));
      const clock::time_point start = clock::now();
      const time_slice done = own.advance(given);
      const clock::time_point end = clock::now();
      sizer.learn(done, end - start);
      publish(own, given, done);
      monitor_.check_time_limit(end);
      if (is_caller()) deliver();
      if (given.nodes == 0) std::this_thread::yield();  // others hold the last ones
    }
  }

  budget prepare(tries& own, std::int64_t steps) {
    const std::lock_guard lock{mutex_};
    own.learn(cutoff_);
    const std::uint64_t nodes = std::min(unclaimed_nodes_, static_cast<std::uint64_t>(steps));
    unclaimed_nodes_ -= nodes;
    return {steps, nodes};
  }

  void publish(tries& own, budget given, const time_slice& done) {
    const std::lock_guard lock{mutex_};
    unclaimed_nodes_ += given.nodes - done.nodes;
    nodes_ += done.nodes;
    overrides_.slices_on_other_threads += is_caller() ? 0 : 1;
    auto found = own.take_findings();
    solutions_ += found.solutions;
    if (found.best && cutoff_.admits(*found.cost)) {
      best_ = std::move(found.best);
      cutoff_.cost = std::move(found.cost);
      is_delivered_ = false;
    }

    if (best_ && !(optimizes && may_improve(root_bound_))) {
      conclude(outcome::complete);
    } else if (done.why == pause_reason::finished) {
      conclude(may_improve(found.left_out) ? outcome::depth_limit : outcome::complete);
    } else if (done.why == pause_reason::needs_nodes && nodes_ == settings_.node_limit) {
      limits_.halt(outcome::node_limit);
    } else if (done.why == pause_reason::needs_memory) {
      is_crowded_ = true;
      if (!has_helpers_) limits_.halt(outcome::memory_limit);
    }
  }

  bool may_improve(const std::optional<typename goal::bound_type>& bound) const {
    return bound && cutoff_.admits(*bound);
  }

  void conclude(outcome why) {
    if (conclusion_ != outcome::complete) conclusion_ = why;
    limits_.halt(outcome::stopped);
  }

  /// Calls the user's functions, without the lock.
  void deliver() {
    std::unique_lock lock{mutex_};
    std::optional<state_t<P>> better;
    if (!std::exchange(is_delivered_, true) && aim_.on_better) better = best_;
    if (!better && !passes_.report_is_due()) return;
    const progress now = current_progress();
    lock.unlock();
    if (better) aim_.on_better(*better);
    if (passes_.report_is_due()) passes_.report(now);
  }

  std::optional<cost_t<P>> bound() const {
    if constexpr (optimizes) {
      if (conclusion_ == outcome::complete) return best_ ? cutoff_.cost : std::nullopt;
      return bound_as_cost<cost_t<P>, Sense>(*root_bound_);
    }
    return std::nullopt;
  }

  progress current_progress() const {
    return {.nodes = nodes_,
            .solutions = solutions_,
            .best = as_double(optimizes && best_ ? cutoff_.cost : std::nullopt),
            .bound = as_double(bound())};
  }

  optimum<P> finish() {
    if (conclusion_ == outcome::complete) passes_.report_end(current_progress());
    const std::optional<cost_t<P>> proved = bound();
    return {{std::move(best_),
             conclusion_.value_or(limits_.why()),
             {nodes_, solutions_, passes_.elapsed()}},
            proved};
  }

  std::uint64_t next_seed() {
    const std::lock_guard lock{mutex_};
    return seeds_.next();
  }

  bool is_caller() const { return std::this_thread::get_id() == caller_; }

  const P& problem_;
  const options& settings_;
  const aim<P>& aim_;
  const std::thread::id caller_ = std::this_thread::get_id();
  overrides defaults_;
  overrides& overrides_ = overrides_of(problem_) != nullptr ? *overrides_of(problem_) : defaults_;
  shared_limits limits_{settings_};
  stop_monitor monitor_{limits_, settings_};
  pass_driver passes_{settings_};  ///< for the calling thread's reports
  std::optional<typename goal::bound_type> root_bound_;
  bool has_helpers_ = false;
  std::atomic<bool> is_crowded_{false};

  std::mutex mutex_;  // for the rest
  stable_rng seeds_;
  std::uint64_t unclaimed_nodes_ = settings_.node_limit.value_or(unlimited);
  std::uint64_t nodes_ = 0;
  std::uint64_t solutions_ = 0;
  std::optional<state_t<P>> best_;
  cutoff<typename goal::cost_type, Sense> cutoff_;
  bool is_delivered_ = true;
  std::optional<outcome> conclusion_;  ///< of a try that has run to its end
};

template <objective_sense Sense, offered_problem P>
optimum<P> run_restarts(const P& p, std::uint64_t seed, const options& settings,
                        const aim<P>& target) {
  if constexpr (sound<decltype(diagnose<P, Sense != objective_sense::none>())>) {
    if constexpr (sound<decltype(diagnose_for_restarts<P, Sense>())>) {
      check_options(settings,
                    {.name = "restarts",
                     .takes_shards = false,
                     .objection = objection_to(target.better_than)},
                    false);
      return restart_search<P, Sense>{p, seed, settings, target}.run();
    }
  }
  return not_compiled<optimum<P>>();
}

}  // namespace backtrack::detail
