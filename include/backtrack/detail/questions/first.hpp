// `first`: the earliest solution that any thread finds makes all later work unwanted.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "backtrack/detail/questions/lane_worker.hpp"
#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/questions/own_search.hpp"

namespace backtrack::detail {

/// What the transposition table knows of a subtree without solutions.
struct dead_end {
  bool depth_limited = false;

  void operator+=(const dead_end& part) { depth_limited |= part.depth_limited; }
  static std::size_t heap_bytes() { return 0; }
};

/// How `first` prunes with a key: it remembers the dead ends.
template <has_key P>
struct dead_end_cache : table_if_keyed<P, dead_end> {
  static constexpr const char* name = "first";
  static constexpr bool has_lanes = false;

  using table_if_keyed<P, dead_end>::table_if_keyed;

  struct worker_base : table_if_keyed<P, dead_end>::worker_base {
    using table_if_keyed<P, dead_end>::worker_base::worker_base;

    entry_decision enter(const state_t<P>& state, const node& here, budget /*spent*/) {
      const auto accept = [&](const dead_end& known) {
        if (known.depth_limited) worker_for<P>::left_out(state, here);
        return true;
      };
      return {.descend = !this->memoizer_.recall(state, here.depth, accept)};
    }

    bool left_out(const state_t<P>& beyond, const node& here) {
      this->memoizer_.add({.depth_limited = true});
      return worker_for<P>::left_out(beyond, here);
    }
  };
};

/// How it prunes without: not at all.
template <problem P>
struct whole_tree {
  static constexpr const char* name = "first";
  static constexpr bool has_lanes = suits_lanes<P>;

  explicit whole_tree(question_for<P>& /*asked*/) {}

  struct worker_base : lane_worker<P> {
    worker_base(question_for<P>& asked, whole_tree& /*own*/) : lane_worker<P>{asked} {}

    template <suits_lanes Same>
    entry_decision offer(lanes<Same>& to, const state_t<P>& top, std::size_t depth, budget spent) {
      return to.probe(top, depth, spent, only_count{});
    }
  };
};

template <class Pruning, class P>
concept pruning_for = std::derived_from<typename Pruning::worker_base, worker_for<P>>;

template <problem P, pruning_for<P> Pruning>
class first_question final : public best_solution_question<P, objective_sense::none> {
  using base = best_solution_question<P, objective_sense::none>;
  using worker_base = typename Pruning::worker_base;

 public:
  class worker_type final : public worker_base {
   public:
    explicit worker_type(first_question& asked)
        : worker_base{asked, asked.pruning}, question_{asked} {}

    time_slice advance(budget given) override {
      time_slice done = this->walk(*this, given);
      if (solution_) done.why = pause_reason::finished;
      return done;
    }

    void publish(const path& from) override {
      worker_base::publish(from);
      if (solution_) question_.offer(*std::exchange(solution_, std::nullopt), std::move(where_));
    }

    BACKTRACK_NOINLINE solution_reply solution(const state_t<P>& state, const node& here) {
      solution_ = state;
      where_ = path_of(here);
      return solution_reply::pause;
    }

   private:
    first_question& question_;
    std::optional<state_t<P>> solution_;
    path where_;
  };

  first_question(const P& p, const options& chosen, bool survives_circles = false)
      : base{p,
             chosen,
             {.name = Pruning::name,
              .follows_order = true,
              .has_lanes = Pruning::has_lanes,
              .probes = true,
              .counts_solutions = false,
              .survives_circles = survives_circles},
             incumbent<P, objective_sense::none>{}} {}

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  bool wants(const path& from) const override {
    return !this->is_answered && this->cutoff_at(from).admits(0);
  }

  bool is_depth_limited() const override {
    return this->left_out.where && wants(*this->left_out.where);
  }

  void offer(state_t<P> solution, path where) override {
    if (this->incumbent_.offer(this->subject, std::move(solution), std::move(where)))
      this->limits.interrupt();
    this->solutions = 1;
  }

  Pruning pruning{*this};

 private:
  void merge(const partial_result& found) override {
    base::merge(found);
    this->solutions = this->incumbent_.where() ? 1 : 0;
  }

  /// An unordered search drops pieces that an ordered one would still need.
  void identify(fingerprint_hash& hash) const override { hash.add(this->keeps_order() ? 1 : 0); }
};

template <problem P, search_driver Run = decltype(&run_search)>
result<std::optional<state_t<P>>> walk_to_first(const P& p, const options& settings,
                                                Run run = run_search) {
  // The lanes keep no paths, so they have no use for a key.
  if constexpr (!has_key<P> || suits_lanes<P>) {
    if (!has_key<P> || settings.engine == engine::simd)
      return answer_best(first_question<P, whole_tree<P>>{p, settings}, run);
  }
  if constexpr (has_key<P>) return answer(first_question<P, dead_end_cache<P>>{p, settings}, run);
  unreachable();
}

}  // namespace backtrack::detail
