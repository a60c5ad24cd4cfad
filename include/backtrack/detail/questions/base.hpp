// What every question and every worker on a problem of known type have in common.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "backtrack/detail/driver/run_search.hpp"
#include "backtrack/detail/engines/lanes/lane_use.hpp"
#include "backtrack/detail/engines/walker.hpp"
#include "backtrack/detail/problem/best_path.hpp"
#include "backtrack/detail/problem/repeated_key.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

/// Of the nodes beyond the depth limit, the one with the best bound, or else the earliest.
template <problem P, objective_sense Sense>
using left_out_node = best_path<typename objective<P, Sense>::bound_type, Sense>;

template <problem P, objective_sense Sense = objective_sense::none>
class question_for : public question {
 public:
  question_for(const P& p, const options& chosen, const question_traits& kind)
      : question{chosen, kind, overrides_of(p)}, subject{p} {}

  std::unique_ptr<tree_cursor> make_cursor() override {
    return make_derived<tree_cursor, problem_cursor<P>>(subject, &limits);
  }

  problem_identity identify_problem() const final {
    problem_identity made{.code = &anchor};
    if constexpr (has_checkpoint_identity<P>) {
      made.data = static_cast<std::uint64_t>(subject.checkpoint_identity());
      made.covers_all_data = true;
    }
    if constexpr (requires { library_hooks<P>::written(subject); }) {
      made.covers_all_data = !library_hooks<P>::written(subject).calls_user() && !traits.calls_user;
      if (made.covers_all_data && library_problem<P>) made.code = nullptr;
    }
    return made;
  }

  bool is_depth_limited() const override { return left_out.where.has_value(); }

  bool repeats_key(const path& place) const final {
    return detail::repeats_key(subject, place,
                               [this] { return limits.lasting_reason() == outcome::memory_limit; });
  }

  static constexpr char anchor = 0;  ///< it lies where the problem's code does

  const P& subject;
  left_out_node<P, Sense> left_out;
  lane_use lanes_used;
  bool takes_advice = true;  ///< so that the number of its nodes depends on the pieces

 protected:
  /// A cursor that has `add(hash, solution)` put each solution into the fingerprint.
  template <std::invocable<fingerprint_hash&, const state_t<P>&> Add>
  std::unique_ptr<tree_cursor> cursor_hashing(Add add) {
    struct cursor : problem_cursor<P> {
      cursor(question_for& asked, Add chosen)
          : problem_cursor<P>{asked.subject, &asked.limits}, add_to_hash{chosen} {}
      void hash_solution(fingerprint_hash& hash) override { add_to_hash(hash, this->state()); }
      Add add_to_hash;
    };
    return make_derived<tree_cursor, cursor>(*this, add);
  }

  /// The part of `mergeable_answer::merge` that all questions have.
  BACKTRACK_NOINLINE void merge_counts(const partial_result& found) {
    solutions = saturating_add(solutions, found.solutions);
    if (!found.left_out || found.left_out == left_out.where) return;
    if constexpr (objective<P, Sense>::has_bound) {
      left_out.merge({objective<P, Sense>::bound(subject, state_at_path(subject, *found.left_out)),
                      found.left_out});
    } else {
      left_out.merge({unbounded{}, found.left_out});
    }
  }

  template <std::move_constructible T>
  result<T> make_result(T value, const search_summary& ended) const {
    return {std::move(value),
            ended.why,
            {ended.nodes, solutions, ended.elapsed, lanes_used.engine_used(settings)}};
  }
};

/// A worker that is its own walker's visitor.
template <problem P, objective_sense Sense = objective_sense::none>
class worker_for : public worker, public visitor_defaults<P> {
 public:
  BACKTRACK_NOINLINE explicit worker_for(question_for<P, Sense>& asked,
                                         std::size_t extra_bytes_per_depth = 0)
      : problem_{asked.subject},
        limits_{asked.limits},
        walker_{problem_, limits_, extra_bytes_per_depth},
        question_{asked} {
    if (asked.takes_advice && asked.settings.engine == engine::automatic &&
        !asked.settings.depth_limit)
      walker_.take_advice();
  }

  BACKTRACK_NOINLINE ~worker_for() override = default;

  BACKTRACK_NOINLINE void begin(const piece& work) override { walker_.begin(work); }
  void clear() override { walker_.clear(); }
  void locate(position& here) const final { walker_.locate(here); }
  void narrow(std::size_t depth, std::size_t end) final { walker_.narrow(depth, end); }

  BACKTRACK_NOINLINE void publish(const path& /*from*/) override {
    if (solutions_ > 0)
      question_.solutions = saturating_add(question_.solutions, std::exchange(solutions_, 0));
    if (left_out_.where) question_.left_out.merge(std::exchange(left_out_, {}));
    if constexpr (has_key<P>) question_.deepest = std::max(question_.deepest, walker_.deepest());
  }

  /// A later sibling matters only if it may have a better bound.
  BACKTRACK_NOINLINE bool left_out(const state_t<P>& beyond, const node& here) {
    left_out_.add_next(objective<P, Sense>::bound(problem_, beyond), [&] { return path_of(here); });
    return objective<P, Sense>::has_bound;
  }

 protected:
  /// Takes a slice, with `self` as the visitor. A `lane_worker` hides this.
  template <std::derived_from<worker_for> Self>
  time_slice walk(Self& self, budget given) {
    return walker_.walk(self, given);
  }

  /// Counts `found` solutions, unless they would pass the limit.
  bool count(std::uint64_t found) {
    if (!limits_.claim_solutions(found)) return false;
    solutions_ = saturating_add(solutions_, found);
    return true;
  }

  const P& problem_;
  shared_limits& limits_;
  walker<P> walker_;
  std::uint64_t solutions_ = 0;  ///< in this slice

 private:
  question_for<P, Sense>& question_;
  left_out_node<P, Sense> left_out_;
};

template <class Question>
concept typed_question =
    std::derived_from<typename std::remove_reference_t<Question>::worker_type, worker>;

/// Runs the search, and returns the question's result.
template <typed_question Question, search_driver Run = decltype(&run_search)>
auto answer(Question&& asked, const Run& run = &run_search) {
  typename std::remove_reference_t<Question>::worker_type callers_worker{asked};
  return asked.finish(run(asked, callers_worker));
}

}  // namespace backtrack::detail
