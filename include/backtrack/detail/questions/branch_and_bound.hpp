// The worker of `minimize` and `maximize`. It prunes by its own copy of the best cost, which it
// exchanges with the other threads between strides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "backtrack/detail/questions/optimum.hpp"

namespace backtrack::detail {

template <has_cost P, goal Goal>
class optimum_worker final : public worker_on<P> {
  using state = state_t<P>;

 public:
  explicit optimum_worker(optimum_question<P, Goal>& asked)
      : worker_on<P>{asked},
        question_{asked},
        bar_{asked.bar_at({})},
        near_misses_{asked.subject()} {}

  void prepare(const path& from) override {
    bar_ = question_.bar_at(from);
    may_miss_ = question_.needs_near_misses();
  }

  stride advance(ration given) override {
    unchanged_ = 0;
    return this->walker_.walk(*this, given);
  }

  void publish(const path& /*from*/) override {
    question_.count(std::exchange(solutions_, 0));
    if (best_) question_.offer(*best_);
    if (hidden_) question_.leave_out(*hidden_);
    if (may_miss_) question_.add_near_misses(near_misses_.paths());
    best_.reset();
    hidden_.reset();
  }

  reply solution(const state& found, const node& here) {
    if (!this->shared_.claim_solutions(1)) return reply::refuse;
    ++solutions_;
    if (!bar_.admits(cost_of_solution(this->problem_, found))) {
      if (notes_misses()) near_misses_.note_cost(found, [&] { return path_of(here); });
      return reply::go_on;
    }
    improve(found, here);
    return question_.is_watched() ? reply::pause : reply::go_on;
  }

  verdict enter(const state& top, const node& here, ration /*spent*/) {
    if (bar_.rules_out(this->problem_, top)) {
      if (notes_misses()) near_misses_.note_bound(top, [&] { return path_of(here); });
      return {.descend = false};
    }
    unchanged_ = std::min(unchanged_, here.depth);
    return {};
  }

  bool cuts(const state& parent, const move_t<P>& move, const node& here, std::size_t index) {
    if (!bar_.rules_out(this->problem_, parent, move)) return false;
    if (notes_misses()) {
      near_misses_.note_bound_from(parent, move,
                                   [&] { return prefix_with(path_of(here), here.depth, index); });
    }
    return true;
  }

  bool left_out(const state& hidden, const node& here) {
    if (!hidden_ || question_.outranks(hidden, hidden_->state)) hidden_ = {hidden, path_of(here)};
    return bounded<P, Goal>;
  }

 private:
  bool notes_misses() const { return !is_hashed_fully<cost_t<P>> && may_miss_ && !best_; }

  [[gnu::noinline]] void improve(const state& found, const node& here) {
    bar_ = {this->problem_.cost(found)};
    if (best_) {
      best_->state = found;
    } else {
      best_ = {found, {}};
    }
    // Tracing only the end of the path keeps a long run of improvements linear.
    const std::size_t known = std::min(unchanged_, here.depth);
    trace(here, best_->where, known > 0 ? known - 1 : 0);
    unchanged_ = here.depth;
  }

  optimum_question<P, Goal>& question_;
  bar<P, Goal> bar_;
  near_misses<P, Goal> near_misses_;
  bool may_miss_ = false;
  std::uint64_t solutions_ = 0;
  std::size_t unchanged_ = 0;  ///< no node above this depth was entered since the last improvement
  std::optional<placed_state<P>> best_;
  std::optional<placed_state<P>> hidden_;
};

template <goal Goal, has_cost P, search_function Search = on_this_machine>
result<std::optional<state_t<P>>> optimize(const P& p, const options& settings,
                                           const aim<P>& target, Search run = {}) {
  optimum_question<P, Goal> asked{p, settings, target};
  optimum_worker<P, Goal> lead{asked};
  return asked.answer(run(asked, lead));
}

}  // namespace backtrack::detail
