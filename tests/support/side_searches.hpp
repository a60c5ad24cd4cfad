// Runs the searches that go beside the main one, each alone. On a small model they would never
// start.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <boost/core/demangle.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

namespace testing {

/// What one of them has found, after the main search has found the first solution or that there is
/// none.
struct side_result {
  std::string name;
  std::vector<backtrack::cp::assignment> solutions;  ///< the main search's, and then its own
  std::optional<std::int64_t> bound;
  bool has_finished = false;
};

/// `sign` is 1 to minimize, and -1 to maximize. Each is given what the relaxation has found.
inline std::vector<side_result> search_beside(const backtrack::cp::model& m, std::int64_t sign,
                                              std::uint64_t seed, int steps) {
  namespace inside = backtrack::cp::detail;
  using event = inside::search::event;
  std::vector<side_result> results;
  inside::solution_pool::relaxation relaxed;
  for (std::size_t i = 1;; ++i) {
    inside::shared_limits limits;
    inside::solution_pool pool{inside::hooks::written(m),
                               inside::hooks::cache(m),
                               limits,
                               {.sign = sign, .seed = seed, .is_first_thread = false}};
    const inside::scheduler all = make_solution_searches(pool);
    event last = event::work;
    while (last != event::solution && last != event::finished) last = all.searches[0]->step();
    if (i == all.searches.size() || last == event::finished) return results;

    inside::search& own = *all.searches[i];
    side_result& made = results.emplace_back();
    made.name = boost::core::demangle(typeid(own).name());
    made.solutions.push_back(inside::hooks::state_of(pool.found.back()));
    pool.relaxed = relaxed;
    pool.bound.reset();
    pool.main_clock = 1e12;
    for (int left = own.effort() < 1e300 ? steps : 0;
         left > 0 && last != event::finished && last != event::gave_up; --left) {
      last = own.step();
      if (last == event::solution)
        made.solutions.push_back(inside::hooks::state_of(pool.found.back()));
    }
    made.has_finished = last == event::finished;
    if (pool.bound) made.bound = sign * std::min(*pool.bound, *pool.to_beat);
    relaxed = pool.relaxed;
  }
}

}  // namespace testing
