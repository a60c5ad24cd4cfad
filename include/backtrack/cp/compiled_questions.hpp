// A question on a `cp::model` is the same code for all users, unless it takes a function of theirs.
// So backtrack::precompiled has these, with the walker under them. Its source file includes this
// one with BACKTRACK_INSTANCE defined as `template`.
#pragma once

#include "backtrack/backtrack.hpp"
#include "backtrack/cp/conflict.hpp"
#include "backtrack/cp/count_by.hpp"
#include "backtrack/cp/count_distinct.hpp"
#include "backtrack/cp/marginals.hpp"
#include "backtrack/cp/possible_values.hpp"

#ifndef BACKTRACK_INSTANCE
#define BACKTRACK_INSTANCE extern template
#endif

#ifdef BACKTRACK_USES_COMPILED_SOLVER

namespace backtrack::cp {
BACKTRACK_INSTANCE result<std::vector<requirement>> conflict<model>(const model&, const options&);
BACKTRACK_INSTANCE result<std::vector<std::vector<std::int64_t>>> possible_values<model>(
    const model&, const list&, const options&);
BACKTRACK_INSTANCE result<big_count> count_distinct<model>(const model&, const list&,
                                                           const std::vector<symmetry>&,
                                                           const options&);
}  // namespace backtrack::cp

namespace backtrack::detail {

using model_answer = result<std::optional<cp::assignment>>;

BACKTRACK_INSTANCE model_answer find_first(const cp::model&, const options&, decltype(&run_search));
BACKTRACK_INSTANCE result<big_count> count_solutions(const cp::model&, const options&,
                                                     decltype(&run_search));
BACKTRACK_INSTANCE result<counts_by_value> count_values(const cp::model&, cp::detail::variable_id,
                                                        const options&, const char*);
BACKTRACK_INSTANCE result<big_count> count_with_pieces(const cp::model&, const options&,
                                                       const any_search_driver&);
BACKTRACK_INSTANCE result<std::uint64_t> list_erased(const cp::model&,
                                                     solution_queue<cp::assignment>::consumer,
                                                     const options&);
BACKTRACK_INSTANCE time_slice lazy_search<cp::model>::advance(budget);
BACKTRACK_INSTANCE result<std::vector<cp::assignment>> draw_sample(const cp::model&, std::size_t,
                                                                   std::uint64_t, options);
BACKTRACK_INSTANCE optimum<cp::model> search_with_restarts<objective_sense::none>(
    const cp::model&, std::uint64_t, double, const options&, const aim<cp::model>&);

#define BACKTRACK_OPTIMA(Sense)                                                        \
  BACKTRACK_INSTANCE optimum<cp::model> find_best<Sense>(                              \
      const cp::model&, const options&, const aim<cp::model>&, decltype(&run_search)); \
  BACKTRACK_INSTANCE optimum<cp::model> search_with_restarts<Sense>(                   \
      const cp::model&, std::uint64_t, double, const options&, const aim<cp::model>&); \
  BACKTRACK_INSTANCE optimum<cp::model> search_by_strategy<beam_search, Sense>(        \
      const cp::model&, const beam&, const options&, const aim<cp::model>&);           \
  BACKTRACK_INSTANCE optimum<cp::model> search_by_strategy<best_first_search, Sense>(  \
      const cp::model&, const best_first&, const options&, const aim<cp::model>&);
BACKTRACK_OPTIMA(objective_sense::minimize)
BACKTRACK_OPTIMA(objective_sense::maximize)
#undef BACKTRACK_OPTIMA

}  // namespace backtrack::detail

#endif
