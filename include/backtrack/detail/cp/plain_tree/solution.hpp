// What is kept of a solution.
#pragma once

#include <memory>
#include <utility>
#include <vector>
#include "backtrack/detail/cp/formulas/specification.hpp"
#include "backtrack/detail/cp/kernel/view.hpp"

namespace backtrack::cp::detail {

struct solution {
  /// The store's variables are all fixed.
  solution(std::shared_ptr<const specification> model, const store& solved, const view& objective)
      : written{std::move(model)}, cost{objective.min(solved)} {
    values.reserve(written->variables.size());
    for (const formula_ptr& x : written->variables) values.push_back(solved[id_of(*x)].min);
  }

  std::shared_ptr<const specification> written;
  integer cost;
  std::vector<integer> values;
};

using solution_ptr = std::shared_ptr<const solution>;

}  // namespace backtrack::cp::detail
