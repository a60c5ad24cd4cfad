// `count` and `sample` on a model. Counting by components races the walker. They take turns on the
// calling thread, while any other threads only walk.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "backtrack/detail/cp/counting/model_count.hpp"
#include "backtrack/detail/cp/questions/learning_race.hpp"
#include "backtrack/detail/cp/questions/solution_question.hpp"
#include "backtrack/detail/questions/sample.hpp"

namespace backtrack::detail {

class counting_race final : race {
  using event = cp::detail::search::event;

 public:
  /// The question is one that lists the solutions.
  counting_race(const cp::detail::specification& written, cp::detail::model_cache& cache,
                question& asked, const cp::detail::count_request& request)
      : question_{asked}, cache_{cache} {
    turns_.searches.push_back(cp::detail::make_count(written, cache, request, asked.limits));
  }

  counting_race(const counting_race&) = delete;
  counting_race& operator=(const counting_race&) = delete;

  ~counting_race() override {
    if (count() == nullptr || !question_.limits.halted_for_good()) return;
    count()->share.resize(0);
    const std::size_t bytes = count()->compiled_bytes();
    cache_.discard(std::move(turns_.searches[0]), bytes);
  }

  /// What `answer` takes in place of `run_search`.
  search_driver auto driver(const any_search_driver& run = run_search) {
    return [this, run](question& /*asked*/, worker& callers_worker) {
      walker_ = &callers_worker;
      const search_summary ended = run(question_, *this);
      walked_ = ended.nodes - own_nodes_;
      return ended;
    };
  }

  /// After the walker has won, this gives the count the turns that all its nodes have paid for. So
  /// the winner is the same on any threads and at any speed.
  search_summary catch_up() {
    walker_ = nullptr;
    return run_search(question_, *this);
  }

  /// The count by components, if it has finished.
  cp::detail::model_count* winner() const { return has_finished_ ? count() : nullptr; }

  /// The answer of the race, given what the walker has counted in it.
  result<big_count> best_count(result<big_count> listed) const {
    if (count() != nullptr) listed.value = std::max(listed.value, count()->solutions());
    if (const auto& limit = question_.settings.solution_limit; limit && listed.value >= *limit) {
      listed.value = *limit;
      listed.why = outcome::solution_limit;
    }
    listed.stats.solutions =
        static_cast<std::uint64_t>(std::min<big_count>(listed.value, unlimited));
    return listed;
  }

  /// It runs under the runner's lock.
  std::function<void(const big_count&)> on_winning;

 private:
  /// Null once it has given up.
  cp::detail::model_count* count() const {
    return turns_.searches.empty()
               ? nullptr
               : static_cast<cp::detail::model_count*>(turns_.searches[0].get());
  }

  time_slice advance(budget given) override {
    if (question_.rank != 0) turns_.searches.clear();
    // Where the walker's work is saved, each run has to get some of that done.
    const bool has_started = !on_winning || walked_ >= 4096;
    if (has_started && turns_.next(static_cast<double>(walked_)) != nullptr)
      return advance_count(given);
    if (walker_ == nullptr) return {pause_reason::finished};
    time_slice done = walker_->advance(given);
    walked_ += done.nodes;
    if (done.why == pause_reason::needs_memory && !std::exchange(turns_.searches, {}).empty())
      done.why = pause_reason::yielded;
    return done;
  }

  time_slice advance_count(budget given) {
    const auto go_on = [this](event last) { return !(has_finished_ = last == event::finished); };
    const time_slice done =
        turns_.run(given, question_.limits, go_on, static_cast<double>(walked_));
    own_nodes_ += done.nodes;
    const std::optional<std::uint64_t>& limit = question_.settings.solution_limit;
    has_enough_ = limit && count() != nullptr && count()->solutions() >= *limit;
    return done;
  }

  void publish(const path& from) override {
    if (walker_ != nullptr) walker_->publish(from);
    question_.is_answered = question_.is_answered || has_finished_ || has_enough_;
    if (has_finished_ && on_winning) on_winning(count()->solutions());
  }

  question& question_;
  cp::detail::model_cache& cache_;
  cp::detail::scheduler turns_;
  std::uint64_t walked_ = 0;  ///< nodes
  std::uint64_t own_nodes_ = 0;
  bool has_finished_ = false;
  bool has_enough_ = false;  ///< for the solution limit
};

/// A few solutions are listed with learning, and any more are counted in a race.
template <library_problem P>
result<big_count> count_own_way(const P& p, const options& settings) {
  if (wants_few(settings)) {
    const result<std::uint64_t> listed = list_few(p, settings, "count", {});
    return {listed.value, listed.why, listed.stats};
  }
  sum_question<P, each_once> asked{p, {}, settings};
  counting_race both{library_hooks<P>::written(p), library_hooks<P>::cache(p), asked, {}};
  return both.best_count(answer(asked, both.driver()));
}

/// Under a checkpoint or MPI. Cut short, it has what the walkers have counted.
template <library_problem P>
result<big_count> count_with_pieces(const P& p, const options& settings,
                                    const any_search_driver& run) {
  sum_question<P, each_once> asked{p, {}, settings};
  counting_race both{library_hooks<P>::written(p), library_hooks<P>::cache(p), asked, {}};
  both.on_winning = [&](const big_count& total) { asked.settle(total); };
  return answer(asked, both.driver(run));
}

/// The winner of the count also draws.
template <library_problem P>
result<std::vector<state_t<P>>> sample_own_way(const P& p, std::size_t how_many, std::uint64_t seed,
                                               pass_driver& passes) {
  using hooks = library_hooks<P>;
  result<big_count> counted;
  {
    options settings = passes.next();
    sum_question<P, each_once> asked{p, {}, settings};
    asked.takes_advice = false;
    counting_race both{hooks::written(p), hooks::cache(p), asked, {how_many, seed}};
    counted = passes.run([&](const options& /*all*/) { return answer(asked, both.driver()); });
    if (counted.complete() && both.winner() == nullptr) {
      counted = passes.run([&](const options& left) {
        settings = left;
        settings.threads = 1;
        settings.on_progress = nullptr;
        return asked.finish(both.catch_up());
      });
    }
    counted = both.best_count(std::move(counted));
    if (both.winner() != nullptr) {
      result<std::vector<state_t<P>>> drawn{{}, outcome::complete, counted.stats};
      for (const auto& each : both.winner()->samples) drawn.value.push_back(hooks::state_of(each));
      return passes.conclude(std::move(drawn));
    }
  }
  return draw_by_listing(p, counted, how_many, seed, passes);
}

}  // namespace backtrack::detail
