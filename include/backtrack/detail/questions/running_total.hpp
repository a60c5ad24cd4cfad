// The total of `count` or `sum`. Big integers are slow to compile, so that is done once, here.
#pragma once

#include "backtrack/big_count.hpp"
#include "backtrack/detail/platform/compiler.hpp"
#include "backtrack/detail/support/compilation.hpp"
#include "backtrack/detail/support/packed_integer.hpp"

namespace backtrack::detail {

BACKTRACK_COMPILED void add_to(big_count& total, int128 more);
BACKTRACK_COMPILED void add_to(big_count& total, const big_count& more);
BACKTRACK_COMPILED void add_to(big_count& total, const packed_integer& more);
BACKTRACK_COMPILED packed_integer pack_integer(const big_count& value);

}  // namespace backtrack::detail

#ifndef BACKTRACK_USES_COMPILED
#include "backtrack/detail/questions/running_total.ipp"
#endif
