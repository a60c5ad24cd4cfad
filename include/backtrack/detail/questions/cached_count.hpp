// `count` with a key: the total below each key is worked out once.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "backtrack/detail/questions/memo.hpp"
#include "backtrack/detail/questions/tally.hpp"
#include "backtrack/detail/questions/totals.hpp"

namespace backtrack::detail {

template <has_key P>
class cached_count_worker;

template <has_key P>
class cached_count_question final : public totals_question<P> {
 public:
  cached_count_question(const P& p, const options& settings)
      : totals_question<P>{p, settings, "count"}, known{p, this->shared(), settings.memory_limit} {}

  std::unique_ptr<worker> hire() override {
    return std::make_unique<cached_count_worker<P>>(*this);
  }
  void share_among(std::size_t /*threads*/) override { known.share(); }
  bool shed() override { return known.shed(); }

  /// The size of the tree says nothing about the work that the cache leaves.
  std::unique_ptr<scout> make_scout(bool as_walked) override {
    return as_walked ? nullptr : totals_question<P>::make_scout(false);
  }

  cache<P, tally> known;
};

template <has_key P>
class cached_count_worker final : public worker_on<P> {
 public:
  explicit cached_count_worker(cached_count_question<P>& asked)
      : worker_on<P>{asked, memo<P, tally>::bytes_per_depth},
        question_{asked},
        memo_{asked.known} {}

  void clear() override {
    worker_on<P>::clear();
    memo_.clear();
  }

  stride advance(ration given) override { return this->walker_.walk(*this, given); }

  void publish(const path& /*from*/) override {
    const tally found = std::exchange(total_, {});
    question_.add(found.value(), found.saturated());
  }

  reply solution(const state_t<P>& /*state*/, const node& /*here*/) {
    const tally one{1};
    if (!take(one)) return reply::refuse;
    memo_.add(one);
    return reply::go_on;
  }

  verdict enter(const state_t<P>& state, const node& here, ration /*spent*/) {
    return {.descend = !memo_.recall(state, here.depth,
                                     [this](const tally& known) { return take(known); })};
  }

  void leave() { memo_.leave(); }

 private:
  /// Counts `solutions` unless they would pass the limit. The walker then looks among them.
  bool take(const tally& solutions) {
    if (!this->shared_.claim_solutions(solutions.saturated())) return false;
    total_ += solutions;
    return true;
  }

  cached_count_question<P>& question_;
  memo<P, tally> memo_;
  tally total_;
};

}  // namespace backtrack::detail
