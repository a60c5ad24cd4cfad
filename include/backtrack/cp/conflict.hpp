// Why a model has no solution.
#pragma once

#include <concepts>
#include <cstddef>
#include <ostream>
#include <source_location>
#include <string>
#include <type_traits>
#include <vector>
#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/questions/solution_question.hpp"

namespace backtrack::cp {

/// One call of `require`.
struct requirement {
  std::size_t index = 0;  ///< among those calls, from 0
  std::string name;
  std::source_location where;

  friend std::ostream& operator<<(std::ostream& out, const requirement& r) {
    out << "requirement " << r.index;
    if (!r.name.empty()) out << " (" << r.name << ')';
    return r.where.line() == 0 ? out
                               : out << " at " << r.where.file_name() << ':' << r.where.line();
  }
};

/// Requirements that can't hold together, though they can without any one of them; or none, if the
/// model has a solution. That the objective is defined counts as a last one. Cut short, it is not
/// minimal, or is empty.
template <std::same_as<model> Model = model>  // so that only a program that calls it compiles it
result<std::vector<requirement>> conflict(const std::type_identity_t<Model>& m,
                                          const options& settings = {}) {
  if (settings.depth_limit || settings.solution_limit || settings.engine == engine::scalar)
    detail::refuse("conflict takes no depth_limit, solution_limit or engine");
  std::vector<std::size_t> culprits;
  const auto ended = backtrack::detail::list_own_way(
      m, settings, "conflict",
      [&](detail::solution_pool& pool) { return make_core_search(pool, culprits); });
  result<std::vector<requirement>> made{{}, ended.why, ended.stats};
  for (const std::size_t i : culprits) {
    const std::vector<detail::stated_requirement>& all = detail::hooks::written(m).requirements;
    made.value.push_back(i < all.size() ? requirement{i, all[i].name, all[i].where}
                                        : requirement{i, "the objective is defined", {}});
  }
  return made;
}

}  // namespace backtrack::cp
