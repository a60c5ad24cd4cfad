// A puzzle stated as variables and requirements, in namespace `cp`. See docs/constraints.md.
#pragma once

#include "backtrack/cp/arithmetic.hpp"
#include "backtrack/cp/conditions.hpp"
#include "backtrack/cp/conflict.hpp"
#include "backtrack/cp/global_constraints.hpp"
#include "backtrack/cp/marginals.hpp"
#include "backtrack/cp/model.hpp"
#include "backtrack/cp/own_constraints.hpp"

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/cp/searches/searches.ipp"
#endif
