// Runs the searches that go beside the main one, alone or together. On a small model they would
// never start.
#pragma once

#include <algorithm>
#include <backtrack/constraints.hpp>
#include <backtrack/detail/cp/searches/side_rounds.hpp>
#include <boost/core/demangle.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>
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
  inside::relaxation relaxed;
  for (std::size_t i = 0;; ++i) {
    inside::shared_limits limits;
    inside::solution_pool main{inside::hooks::written(m),
                               inside::hooks::cache(m),
                               limits,
                               {.sign = sign, .seed = seed, .is_eager = true, .thread = 1}};
    const inside::scheduler all = make_solution_searches(main);
    const auto& turns = static_cast<inside::side_rounds&>(*all.searches[1]).turns;
    event last = event::work;
    while (last != event::solution && last != event::finished) last = all.searches[0]->step();
    if (i == turns.size() || last == event::finished) return results;

    inside::search& own = *turns[i]->own;
    const inside::findings& known = turns[i]->pool.known;
    side_result& made = results.emplace_back();
    made.name = boost::core::demangle(typeid(own).name());
    made.solutions.push_back(inside::hooks::state_of(main.known.found.back()));
    main.known.relaxed = relaxed;
    main.known.bound.reset();
    for (int left = turns[i]->open(main, 1e300) ? steps : 0;
         left > 0 && last != event::finished && last != event::gave_up; --left) {
      last = own.step();
      if (last == event::solution)
        made.solutions.push_back(inside::hooks::state_of(known.found.back()));
    }
    made.has_finished = last == event::finished;
    if (known.bound) made.bound = sign * std::min(*known.bound, *known.to_beat);
    relaxed = known.relaxed;
  }
}

/// Its searches start their threads, their side searches and their sharing at once, and pause
/// often.
class eager_model {
 public:
  explicit eager_model(backtrack::cp::model plain) : m{std::move(plain)} {
    m.require(m.variable(0, 0) == 0);  // so that it has a cache of its own
    backtrack::cp::detail::hooks::cache(m).overridden = &taken;
  }
  eager_model(const eager_model&) = delete;
  eager_model& operator=(const eager_model&) = delete;

  backtrack::detail::overrides taken{.force_threads = true, .most_steps = 8};
  backtrack::cp::model m;
};

}  // namespace testing
