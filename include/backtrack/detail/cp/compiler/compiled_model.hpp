// A model as variables and propagators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_set>
#include <vector>
#include "backtrack/detail/cp/compiler/factor.hpp"
#include "backtrack/detail/cp/constraints/conditional_row.hpp"
#include "backtrack/detail/cp/formulas/encoder.hpp"
#include "backtrack/detail/cp/formulas/specification.hpp"
#include "backtrack/detail/cp/kernel/network.hpp"

namespace backtrack::cp::detail {

struct signed_condition_hash {
  std::size_t operator()(const signed_condition& c) const {
    return std::hash<const formula*>{}(c.what) * 2 + (c.wanted ? 1 : 0);
  }
};

using condition_set = std::unordered_set<signed_condition, signed_condition_hash>;

/// All of a model but its clues. Copies of the model that differ only in those share it.
struct compiled_model {
  specification written;  ///< which owns the operations that the propagators refer to
  store start;            ///< from which nothing has been removed
  propagators all;
  view objective;
  std::size_t bytes = 0;  ///< about what it takes

  // For the solver.
  std::vector<fact> clauses;  ///< one after another
  std::vector<std::size_t> clause_ends;
  std::deque<conditional_row> rows;
  outline parts;
  std::vector<variable_id>
      switches;      ///< if there are any, each requirement holds only where its own is 1
  formulas made_up;  ///< by the compiler, and kept for the propagators

  // For the plain tree. The order of the propagators decides where a long propagation pauses, and
  // so is part of it. A clue goes where the compiler would have put it.
  std::size_t place_of_clues = 0;
  condition_set required_facts;
};

/// What a first compilation for the solver has found out, for a second.
struct presolve_findings {
  std::vector<hull> ranges;                         ///< by the user's variable, if there are any
  std::unordered_set<std::uint64_t> needing_holes;  ///< the hashes of formulas that were wide
};

// These fill an empty model. They heed the `limits`, and so may throw `search_halted`. They charge
// what they make to those, or to `memory`.

BACKTRACK_CP_COMPILED void compile_for_plain_tree(const specification& written,
                                                  compiled_model& made, shared_limits& limits);
/// With `has_switches` it takes the clues too. It uses what is `known`, and adds to that.
BACKTRACK_CP_COMPILED void compile_for_solver(const specification& written, bool has_switches,
                                              presolve_findings& known, compiled_model& made,
                                              const shared_limits& limits, shared_limits& memory);
BACKTRACK_CP_COMPILED void compile_for_counting(const specification& written, compiled_model& made,
                                                std::vector<factor>& factors,
                                                const shared_limits& limits, shared_limits& memory);

}  // namespace backtrack::cp::detail
