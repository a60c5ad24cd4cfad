// `resumable`: it looks at the clock between slices that are very short, and needs no thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <exception>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <utility>
#include "backtrack/detail/parallel/slice_sizer.hpp"
#include "backtrack/detail/questions/lazy_search.hpp"
#include "backtrack/options.hpp"
#include "backtrack/result.hpp"

namespace backtrack::detail {

inline void check_options_of_next(const options& settings) {
  if (settings.solution_limit || settings.depth_limit || settings.memory_limit ||
      settings.on_progress || settings.engine == engine::simd ||
      !settings.checkpoint.file.empty() || settings.shard.of != 1 || settings.threads < 0 ||
      (settings.time_limit && std::isnan(settings.time_limit->count())))
    throw std::invalid_argument{"backtrack: next takes only a time_limit, a node_limit and stop"};
}

template <problem P>
class resumable_search {
 public:
  explicit resumable_search(P p) : search_{std::move(p)} {}

  result<std::optional<state_t<P>>> next(const options& settings) {
    check_options_of_next(settings);
    if (failure_) std::rethrow_exception(failure_);
    const clock::time_point start = clock::now();
    const std::stop_callback on_stop{settings.stop, [this] { search_.interrupt(); }};
    result<std::optional<state_t<P>>> made{};
    made.stats.used = engine::scalar;
    try {
      while (!take_slice(settings, start, made)) continue;
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
    return made;
  }

 private:
  static constexpr seconds usual_slice{20e-6};
  static constexpr std::int64_t most_steps = 2048;  ///< in case the functions turn slow

  /// Returns whether the call is over.
  bool take_slice(const options& settings, clock::time_point start,
                  result<std::optional<state_t<P>>>& made) {
    const std::int64_t steps = std::min(sizer_.steps(), most_steps);
    const time_slice done =
        search_.advance({steps, settings.node_limit.value_or(unlimited) - made.stats.nodes});
    made.stats.nodes += done.nodes;
    const seconds before = std::exchange(made.stats.elapsed, clock::now() - start);
    if (const state_t<P>* const found = search_.found()) {
      made.value = *found;
      made.path = search_.where();
      made.stats.solutions = 1;
    }
    if (made.value || search_.has_ended()) return true;
    sizer_.learn(done, made.stats.elapsed - before, usual_slice);
    if (done.why == pause_reason::needs_nodes) {
      made.why = outcome::node_limit;
    } else if (settings.stop.stop_requested()) {
      made.why = outcome::stopped;
    } else if (settings.time_limit && made.stats.elapsed >= *settings.time_limit) {
      made.why = outcome::time_limit;
    }
    return !made.complete();
  }

  lazy_search<P> search_;
  slice_sizer sizer_{1};
  std::exception_ptr failure_;
};

}  // namespace backtrack::detail
