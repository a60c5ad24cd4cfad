// How a model answers `first`, `minimize`, `maximize` and a short `count`.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>
#include "backtrack/detail/cp/searches/made_once.hpp"
#include "backtrack/detail/cp/searches/search_state.hpp"
#include "backtrack/detail/cp/searches/solution.hpp"
#include "backtrack/detail/search/own_search.hpp"

namespace backtrack::cp::detail {

struct clause_model;

/// What the searches of a model have made of it. Its copies share that until they are changed.
struct model_cache {
  made_once<search_state> base;  ///< the root without the clues
  made_once<std::shared_ptr<const clause_model>> clauses;

  const search_state& base_of(const specification& written,
                              backtrack::detail::shared_limits& limits) {
    return base.get(limits, [&] { return search_state{compile(written, limits), {}, limits}; });
  }

  search_state root_of(const specification& written, backtrack::detail::shared_limits& limits) {
    return search_state::root_of(written, base_of(written, limits), limits);
  }
};

using model_search = backtrack::detail::own_search<std::shared_ptr<const solution>>;

/// The arguments must outlive it. Given `culprits`, it finds no solutions, but keeps there the
/// numbers of some requirements that can't hold together. Those are minimal once it is exhausted.
BACKTRACK_COMPILED std::unique_ptr<model_search> make_search(
    const specification& written, model_cache& cache,
    const backtrack::detail::own_search_request& request, backtrack::detail::shared_limits& limits,
    std::vector<std::size_t>* culprits);

}  // namespace backtrack::cp::detail
