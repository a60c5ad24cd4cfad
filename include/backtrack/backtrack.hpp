// All the questions. cli.hpp, constraints.hpp, mpi.hpp and tree.hpp are separate.
#pragma once

#include <range/v3/view/iota.hpp>  // the usual candidates

#include "backtrack/beam.hpp"
#include "backtrack/best_first.hpp"
#include "backtrack/bits.hpp"
#include "backtrack/count.hpp"
#include "backtrack/count_by.hpp"
#include "backtrack/estimate.hpp"
#include "backtrack/first.hpp"
#include "backtrack/for_each.hpp"
#include "backtrack/make_problem.hpp"
#include "backtrack/optimize.hpp"
#include "backtrack/reduce.hpp"
#include "backtrack/replay.hpp"
#include "backtrack/restarts.hpp"
#include "backtrack/sample.hpp"
#include "backtrack/shortest.hpp"
#include "backtrack/solutions.hpp"
#include "backtrack/sum.hpp"
#include "backtrack/verify.hpp"
#include "backtrack/version.hpp"
