// `count`. With a key, the total below each key is worked out once.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "backtrack/detail/questions/memoizing_worker.hpp"
#include "backtrack/detail/questions/own_search.hpp"
#include "backtrack/detail/questions/sum.hpp"
#include "backtrack/detail/questions/with_layers.hpp"
#include "backtrack/detail/tables/compact_count.hpp"

namespace backtrack::detail {

template <has_key P>
class keyed_count_question final : public totals_question<P> {
 public:
  class worker_type final : public memoizing_worker<P, compact_count> {
   public:
    explicit worker_type(keyed_count_question& asked)
        : memoizing_worker<P, compact_count>{asked, asked.table}, question_{asked} {}

    time_slice advance(budget given) override { return this->walker_.walk(*this, given); }

    void publish(const path& from) override {
      add_to(question_.total_, std::exchange(total_, {}).value());
      worker_for<P>::publish(from);
    }

    solution_reply solution(const state_t<P>& /*state*/, const node& /*here*/) {
      const compact_count one{1};
      if (!take(one)) return solution_reply::refuse;
      this->memoizer_.add(one);
      return solution_reply::go_on;
    }

    entry_decision enter(const state_t<P>& state, const node& here, budget /*spent*/) {
      const auto accept = [this](const compact_count& known) { return take(known); };
      return {.descend = !this->memoizer_.recall(state, here.depth, accept)};
    }

   private:
    /// Counts `found` unless they would pass the limit. The walker then looks among them.
    bool take(const compact_count& found) {
      if (!this->count(found.saturated())) return false;
      total_ += found;
      return true;
    }

    keyed_count_question& question_;
    compact_count total_;
  };

  keyed_count_question(const P& p, const options& chosen)
      : totals_question<P>{p, chosen, true}, table{p, this->limits} {
    this->cache = &table;
  }

  std::unique_ptr<worker> make_worker() override {
    return make_derived<worker, worker_type>(*this);
  }

  static constexpr bool is_by_depth = false;
  void settle(std::vector<big_count> totals, std::uint64_t found) {
    this->total_ = std::move(totals.front());
    this->solutions = found;
  }

  transposition_table<P, compact_count> table;
};

// `cp/questions` defines these.
template <library_problem P>
result<big_count> count_own_way(const P& p, const options& settings);
template <library_problem P>
result<big_count> count_with_pieces(const P& p, const options& settings,
                                    const any_search_driver& run);

template <problem P, search_driver Run = decltype(&run_search)>
result<big_count> count_solutions(const P& p, const options& settings, Run run = run_search) {
  if constexpr (has_own_search<P, Run>) {
    if (allows_own_search(settings)) return count_own_way(p, settings);
  }
  if constexpr (library_problem<P>) {
    if (allows_race(settings) && !settings.solution_limit)
      return count_with_pieces(p, settings, run);
  }
  // The lanes keep no paths, so they have no use for a key.
  if constexpr (!has_key<P> || suits_lanes<P>) {
    if (!has_key<P> || settings.engine == engine::simd)
      return answer(sum_question<P, each_once>{p, {}, settings}, run);
  }
  if constexpr (has_key<P>)
    return answer_with_layers(keyed_count_question<P>{p, settings}, {}, run);
  unreachable();
}

}  // namespace backtrack::detail
