// Counting by components alone, with no walker to beat it.
#pragma once

#include <backtrack/constraints.hpp>
#include <cstdint>
#include <memory>

namespace testing {

struct counted_alone {
  counted_alone(const backtrack::cp::model& m, const backtrack::cp::detail::count_request& request,
                std::uint64_t most_nodes = 10'000'000, const backtrack::options& settings = {})
      : limits{settings},
        search{make_count(backtrack::cp::detail::hooks::written(m),
                          backtrack::cp::detail::hooks::cache(m), request, limits)} {
    using event = backtrack::cp::detail::search::event;
    event last = event::work;
    for (; (last == event::node || last == event::work) && nodes < most_nodes;
         last = search->step())
      nodes += last == event::node ? 1 : 0;
    has_finished = last == event::finished;
  }

  backtrack::detail::shared_limits limits;
  std::unique_ptr<backtrack::cp::detail::model_count> search;
  std::uint64_t nodes = 0;
  bool has_finished = false;
};

/// How many random models layers have counted.
inline std::size_t& counts_by_layers() {
  static std::size_t all = 0;
  return all;
}

/// What all random models together have made it do.
inline backtrack::cp::detail::model_count::statistics& paths_of_counting() {
  static backtrack::cp::detail::model_count::statistics all;
  return all;
}

}  // namespace testing
