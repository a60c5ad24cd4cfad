// A puzzle stated as variables and requirements, in namespace `cp`. See docs/constraints.md.
#pragma once

#include "backtrack/cp/arithmetic.hpp"
#include "backtrack/cp/compiled_questions.hpp"
#include "backtrack/cp/conditions.hpp"
#include "backtrack/cp/global_constraints.hpp"
#include "backtrack/cp/own_constraints.hpp"

#ifndef BACKTRACK_USES_COMPILED_SOLVER
#include "backtrack/cp/expression.ipp"
#include "backtrack/cp/global_constraints.ipp"
#include "backtrack/cp/model.ipp"
#include "backtrack/detail/cp/compiler/compilers.ipp"
#include "backtrack/detail/cp/counting/counting_search.ipp"
#include "backtrack/detail/cp/plain_tree/narration.ipp"
#include "backtrack/detail/cp/plain_tree/search_state.ipp"
#include "backtrack/detail/cp/searches/searches.ipp"
#include "backtrack/detail/cp/solver/solver.ipp"
#endif
