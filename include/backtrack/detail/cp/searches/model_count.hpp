// How a model answers `count`, `sample` and `marginals`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>
#include "backtrack/detail/cp/searches/model_search.hpp"
#include "backtrack/detail/search/own_count.hpp"

namespace backtrack::cp::detail {

/// By variable, from the user's first: the solutions with each value.
using marginal_counts = std::vector<std::map<integer, big_count>>;

class model_count : public backtrack::detail::own_count {
 public:
  // Once it has finished.
  std::vector<std::shared_ptr<const solution>> samples;
  marginal_counts marginals;

  /// Which paths it has taken, for the tests.
  struct statistics {
    std::uint64_t hits = 0;
    std::uint64_t splits = 0;
    std::size_t cuts = 0;
    bool has_counted_each_value = false;
  };
  virtual statistics paths() const = 0;
};

/// The arguments must outlive it.
BACKTRACK_COMPILED std::unique_ptr<model_count> make_count(
    const specification& written, model_cache& cache,
    const backtrack::detail::own_count_request& request, backtrack::detail::shared_limits& limits);

}  // namespace backtrack::cp::detail
