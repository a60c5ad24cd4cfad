// The places in the search order that `sample` draws.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <vector>
#include "backtrack/big_count.hpp"
#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/search/passes.hpp"
#include "backtrack/detail/support/random_below.hpp"
#include "backtrack/detail/support/stable_rng.hpp"

namespace backtrack::detail {

/// Random ranks below a total, met in rising order. Millions of draws take seconds, so the members
/// that go through them all poll the limits. It is a template so that only `sample` compiles it.
template <std::same_as<big_count> Count>
class random_ranks {
 public:
  BACKTRACK_NOINLINE random_ranks(const Count& total, std::size_t how_many, std::uint64_t seed,
                                  pass_driver& passes)
      : total_{total}, how_many_{how_many}, seed_{seed}, passes_{passes} {
    const auto less = [&](const Count& a, const Count& b) { return passes.poll(), a < b; };
    ranks_.reserve(how_many);
    for (stable_rng random{seed}; ranks_.size() < how_many;) ranks_.push_back(next_rank(random));
    std::sort(ranks_.begin(), ranks_.end(), less);
    ranks_.erase(std::unique(ranks_.begin(), ranks_.end(), std::not_fn(less)), ranks_.end());
  }

  bool done() const { return met_ == ranks_.size(); }

  /// Skips the next `solutions` unless one of them was drawn. Says whether it did.
  BACKTRACK_NOINLINE bool skip(const Count& solutions) {
    if (seen_ + solutions > ranks_[met_]) return false;
    seen_ += solutions;
    return true;
  }

  /// Whether the next solution was drawn.
  BACKTRACK_NOINLINE bool is_next() {
    const bool is_drawn = ranks_[met_] == seen_;
    ++seen_;
    met_ += is_drawn ? 1 : 0;
    return is_drawn;
  }

  /// Draws again, and gives `use` the place of each draw among the ranks.
  BACKTRACK_NOINLINE void for_each_draw(const std::function<void(std::size_t)>& use) {
    stable_rng random{seed_};
    for (std::size_t i = 0; i < how_many_; ++i)
      use(static_cast<std::size_t>(
          std::lower_bound(ranks_.begin(), ranks_.end(), next_rank(random)) - ranks_.begin()));
  }

 private:
  Count next_rank(stable_rng& random) {
    passes_.poll();
    return random_below(total_, random);
  }

  const Count& total_;
  std::size_t how_many_;
  std::uint64_t seed_;
  pass_driver& passes_;
  std::vector<Count> ranks_;  ///< rising, and each once
  std::size_t met_ = 0;       ///< how many of those
  Count seen_;
};

#ifdef BACKTRACK_USES_COMPILED
extern template class random_ranks<big_count>;
#endif

}  // namespace backtrack::detail
