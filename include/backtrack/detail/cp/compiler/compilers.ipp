// Runs each of the compilers.
#pragma once

#include <vector>

#include "backtrack/detail/cp/compiler/clause_compiler.hpp"
#include "backtrack/detail/cp/compiler/factor_compiler.hpp"

namespace backtrack::cp::detail {

void compile_for_plain_tree(const specification& written, compiled_model& made,
                            shared_limits& limits) {
  plain_compiler{written, made, limits, limits}.compile_plain_tree();
}

void compile_for_solver(const specification& written, bool has_switches, presolve_findings& known,
                        compiled_model& made, const shared_limits& limits, shared_limits& memory) {
  clause_compiler{written, known, made, limits, memory}.compile(has_switches);
}

void compile_for_counting(const specification& written, compiled_model& made,
                          std::vector<factor>& factors, const shared_limits& limits,
                          shared_limits& memory) {
  factor_compiler{written, made, limits, memory}.compile_factors(factors);
}

}  // namespace backtrack::cp::detail
