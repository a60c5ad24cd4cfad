// Compiles a model for the solver, and once more if that shows that some wide variables needn't be.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "backtrack/detail/cp/solver/engine.hpp"

namespace backtrack::cp::detail {

/// Propagates at the root for a while. Returns whether a wide variable has become narrow.
inline bool find_ranges(const clause_model& model, const shared_limits& limits,
                        presolve_findings& known) {
  const formulas& variables = model.compiled->written.variables;
  const store& start = model.compiled->start;
  if (std::ranges::none_of(variables,
                           [&](const formula_ptr& x) { return start.is_wide(id_of(*x)); }))
    return false;
  learning_engine engine{model, limits, nullptr};
  auto last = learning_engine::status::paused;
  while (last == learning_engine::status::paused &&
         engine.effort() < 1'000'000 + model.compiled->bytes)
    last = engine.propagate();
  if (engine.is_refuted() || last == learning_engine::status::conflict) return false;
  bool is_narrower = false;
  for (const formula_ptr& x : variables) {
    const domain& d = engine.domains()[id_of(*x)];
    const bool was_wide = start.is_wide(d.id);
    is_narrower = is_narrower || (was_wide && !d.is_fixed() && d.max - d.min < store::most_listed);
    known.ranges.push_back(was_wide ? hull{d.min, d.max} : x->range());
  }
  return is_narrower;
}

std::shared_ptr<const clause_model> make_clause_model(const specification& written,
                                                      bool has_switches,
                                                      std::shared_ptr<compiled_model>& made,
                                                      const shared_limits& limits,
                                                      shared_limits& memory) {
  presolve_findings known;
  compile_for_solver(written, has_switches, known, *made, limits, memory);
  auto model = std::make_shared<const clause_model>(made, limits);
  const bool is_large = made->bytes > std::min<std::size_t>(memory.memory_left() / 4, 64 << 20);
  if ((is_large || !find_ranges(*model, limits, known)) && known.needing_holes.empty())
    return model;
  memory.return_memory(made->bytes);
  model.reset();
  made = std::make_shared<compiled_model>();
  compile_for_solver(written, has_switches, known, *made, limits, memory);
  return std::make_shared<const clause_model>(made, limits);
}

}  // namespace backtrack::cp::detail
