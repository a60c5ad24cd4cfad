// What `count`, `sample` and `marginals` see of counting by components.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "backtrack/big_count.hpp"
#include "backtrack/detail/cp/plain_tree/solution.hpp"
#include "backtrack/detail/cp/searches/model_cache.hpp"
#include "backtrack/detail/cp/searches/scheduler.hpp"
#include "backtrack/detail/search/memory_claim.hpp"

namespace backtrack::cp::detail {

struct count_request {
  std::size_t samples = 0;
  std::uint64_t seed = 0;
  bool needs_marginals = false;
  variable_id counted_by = 0;  ///< unless it is 0, only the marginals of this variable

  // For the tests.
  std::size_t most_work = SIZE_MAX;   ///< for a propagation, so that all can be truncated
  std::optional<bool> uses_layers{};  ///< wherever they can count, and alone; or never
};

/// By variable, from the user's first: the solutions with each value.
using marginal_counts = std::vector<std::map<integer, big_count>>;

/// Its `effort` is in the walker's nodes, and rises more slowly the more it gains on listing.
class model_count : public search {
 public:
  explicit model_count(shared_limits& limits) : share{limits} {}

  /// Those that it is sure of so far.
  virtual big_count solutions() const = 0;
  /// About how much of its share the compiled model takes.
  virtual std::size_t compiled_bytes() const = 0;

  /// Which paths it has taken, for the tests.
  struct statistics {
    std::uint64_t hits = 0;
    std::uint64_t splits = 0;
    std::size_t truncations = 0;
    bool has_counted_each_value = false;
    bool has_counted_by_layers = false;
  };
  virtual statistics paths() const = 0;

  backtrack::detail::memory_claim share;  ///< all that it has of the call's memory limit

  // Once it has finished.
  std::vector<solution_ptr> samples;
  marginal_counts marginals;
};

/// The arguments must outlive its last step.
BACKTRACK_CP_COMPILED std::unique_ptr<model_count> make_count(const specification& written,
                                                              model_cache& cache,
                                                              const count_request& request,
                                                              shared_limits& limits);

}  // namespace backtrack::cp::detail
