// How many of a model's solutions have each value of each variable.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>
#include "backtrack/cp/model.hpp"
#include "backtrack/detail/cp/questions/value_counts.hpp"

namespace backtrack::cp {

/// For each variable of a model, the solutions by its value.
class counts_by_variable {
 public:
  counts_by_variable() = default;
  counts_by_variable(detail::formulas variables, detail::marginal_counts counts)
      : variables_{std::move(variables)}, counts_{std::move(counts)} {
    counts_.resize(variables_.size());
  }

  /// It has no value that is in no solution. Throws std::invalid_argument for a helper, or for
  /// another model's variable.
  const std::map<std::int64_t, big_count>& operator[](const variable& x) const {
    detail::check_owner(variables_, *x.formula());
    if (x.formula()->has_helper) detail::refuse("marginals has no counts for a helper");
    return counts_[x.formula()->index];
  }

 private:
  detail::formulas variables_;
  detail::marginal_counts counts_;
};

struct value_counts {
  big_count total;  ///< of the solutions
  counts_by_variable counts;

  const std::map<std::int64_t, big_count>& operator[](const variable& x) const { return counts[x]; }
};

/// Divided by the total, a count is the probability of that value. Cut short, it is empty.
template <std::same_as<model> Model = model>  // so that only a program that calls it compiles it
result<value_counts> marginals(const std::type_identity_t<Model>& m, const options& settings = {}) {
  const detail::formulas& variables = detail::hooks::written(m).variables;
  auto made = backtrack::detail::count_values(m, 0, settings, "marginals");
  if (!made.complete()) made.value = {};
  return {{made.value.total, {variables, std::move(made.value.counts)}}, made.why, made.stats};
}

}  // namespace backtrack::cp
